import {
  type Change,
  changeQuerySchema,
  decideChange,
  getChange,
  listChanges,
  type Page,
  PLATFORM,
} from '@lodewright/contracts';
import { Bus } from '@lodewright/service';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint, TheCall } from '../http/endpoint.ts';

// The directories belong to no single server.
const deciding = { role: 'admin', allServers: true, returns: decideChange.output } as const;

@Controller()
export class ChangesController {
  constructor(private readonly bus: Bus) {}

  @Endpoint('GET /v1/changes', {
    role: 'operator',
    summary: 'List changes to files, newest first',
    query: changeQuerySchema,
    returns: listChanges.output,
  })
  listChanges(@TheCall() { bearer, query }: Call<never, typeof changeQuerySchema>): Promise<Page<Change>> {
    return this.bus.request(listChanges, PLATFORM, { ...query, servers: bearer.servers });
  }

  @Endpoint('GET /v1/changes/{id}', { role: 'operator', summary: 'Show a change to a file', returns: getChange.output })
  getChange(@TheCall() { bearer, id }: Call): Promise<Change> {
    return this.bus.request(getChange, PLATFORM, { id, servers: bearer.servers });
  }

  @Endpoint('POST /v1/changes/{id}/apply', { ...deciding, summary: 'Apply a proposed, reverted or rejected change' })
  applyChange(@TheCall() { bearer, id }: Call): Promise<Change> {
    return this.bus.request(decideChange, PLATFORM, { id, decision: 'apply', by: bearer.principal.id });
  }

  @Endpoint('POST /v1/changes/{id}/revert', { ...deciding, summary: 'Put a file back as it was before a change' })
  revertChange(@TheCall() { bearer, id }: Call): Promise<Change> {
    return this.bus.request(decideChange, PLATFORM, { id, decision: 'revert', by: bearer.principal.id });
  }

  @Endpoint('POST /v1/changes/{id}/reject', { ...deciding, summary: 'Turn down a proposed change' })
  rejectChange(@TheCall() { bearer, id }: Call): Promise<Change> {
    return this.bus.request(decideChange, PLATFORM, { id, decision: 'reject', by: bearer.principal.id });
  }
}
