import {
  editQuerySchema,
  type EditSummary,
  getRun,
  listEdits,
  type Page,
  PLATFORM,
  type RunUndo,
  runUndoSchema,
  undoRunRequestSchema,
  undoWholeRun,
} from '@lodewright/contracts';
import { Bus } from '@lodewright/service';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint, TheCall } from '../http/endpoint.ts';

const listing = { role: 'viewer', query: editQuerySchema, returns: listEdits.output } as const;

@Controller()
export class EditsController {
  constructor(private readonly bus: Bus) {}

  @Endpoint('GET /v1/servers/{server}/edits', { ...listing, summary: 'List edits to blocks, newest first' })
  listEdits(@TheCall() { server, query }: Call<never, typeof editQuerySchema>): Promise<Page<EditSummary>> {
    return this.bus.request(listEdits, server, query);
  }

  @Endpoint('GET /v1/runs/{id}/edits', { ...listing, summary: "List a run's edits to blocks, newest first" })
  async listRunEdits(
    @TheCall() { bearer, id, query }: Call<never, typeof editQuerySchema>,
  ): Promise<Page<EditSummary>> {
    const { server } = await this.bus.request(getRun, PLATFORM, { id, servers: bearer.servers });
    return this.bus.request(listEdits, server, { ...query, context: id });
  }

  @Endpoint('POST /v1/runs/{id}/undo', {
    role: 'operator',
    summary: 'Stop a run, and undo its edits',
    body: undoRunRequestSchema,
    returns: runUndoSchema,
  })
  async undoRun(@TheCall() { bearer, id, body }: Call<typeof undoRunRequestSchema>): Promise<RunUndo> {
    const { server } = await this.bus.request(getRun, PLATFORM, { id, servers: bearer.servers });
    return this.bus.request(undoWholeRun, server, { ...body, id, principal: bearer.principal });
  }
}
