import { runSelftest, type Selftest, selftestSchema } from '@lodewright/contracts';
import { Bus } from '@lodewright/service';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint, TheCall } from '../http/endpoint.ts';

@Controller()
export class SelftestController {
  constructor(private readonly bus: Bus) {}

  @Endpoint('POST /v1/servers/{server}/selftest', {
    role: 'admin',
    summary: 'Try each kind of operation on the server',
    returns: selftestSchema,
  })
  runSelftest(@TheCall() { bearer, server }: Call): Promise<Selftest> {
    return this.bus.request(runSelftest, server, { principal: bearer.principal });
  }
}
