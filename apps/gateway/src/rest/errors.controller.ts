import { errorQuerySchema, listErrors, type OutputOf } from '@lodewright/contracts';
import { Bus } from '@lodewright/service';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint, TheCall } from '../http/endpoint.ts';

@Controller()
export class ErrorsController {
  constructor(private readonly bus: Bus) {}

  @Endpoint('GET /v1/servers/{server}/errors', {
    role: 'viewer',
    summary: "List the errors in a server's log, grouped, newest group first",
    query: errorQuerySchema,
    returns: listErrors.output,
  })
  listErrors(@TheCall() { server, query }: Call<never, typeof errorQuerySchema>): Promise<OutputOf<typeof listErrors>> {
    return this.bus.request(listErrors, server, query);
  }
}
