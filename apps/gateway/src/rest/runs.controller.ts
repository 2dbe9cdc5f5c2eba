import {
  cancelRun,
  getRun,
  listRuns,
  listRunSteps,
  type OutputOf,
  PLATFORM,
  type Run,
  runQuerySchema,
  runRequestSchema,
  runSchema,
  type RunSummary,
  startRun,
} from '@lodewright/contracts';
import { Bus } from '@lodewright/service';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint, TheCall } from '../http/endpoint.ts';
import { runFor, redactStep } from '../http/redaction.ts';

@Controller()
export class RunsController {
  constructor(private readonly bus: Bus) {}

  @Endpoint('POST /v1/servers/{server}/runs', {
    role: 'operator',
    summary: 'Start a run',
    body: runRequestSchema,
    status: 202,
    returns: startRun.output,
  })
  startRun(@TheCall() { bearer, server, body }: Call<typeof runRequestSchema>): Promise<OutputOf<typeof startRun>> {
    return this.bus.request(startRun, server, { ...body, principal: bearer.principal });
  }

  @Endpoint('GET /v1/runs', {
    role: 'viewer',
    summary: 'List runs, newest first',
    query: runQuerySchema,
    returns: listRuns.output,
  })
  async listRuns(@TheCall() { bearer, query }: Call<never, typeof runQuerySchema>): Promise<OutputOf<typeof listRuns>> {
    const { items, next } = await this.bus.request(listRuns, PLATFORM, { ...query, servers: bearer.servers });
    return { items: items.map((run) => runFor(bearer, run)), next };
  }

  @Endpoint('GET /v1/runs/{id}', { role: 'viewer', summary: 'Show a run with its steps', returns: runSchema })
  async getRun(@TheCall() { bearer, id }: Call): Promise<Run> {
    const run: Run = {
      ...runFor(bearer, await this.bus.request(getRun, PLATFORM, { id, servers: bearer.servers })),
      steps: [],
      texts: {},
    };
    let cursor: string | undefined;
    do {
      const page = await this.bus.request(listRunSteps, run.server, { id, cursor, limit: 200 });
      for (const { step, texts } of page.items) {
        run.steps.push(run.withheld ? redactStep(step) : step);
        if (!run.withheld) Object.assign(run.texts, texts);
      }
      cursor = page.next ?? undefined;
    } while (cursor);
    if (run.withheld || bearer.principal.role !== 'viewer') return run;
    // It may have become confidential while its steps were being read.
    const now = runFor(bearer, await this.bus.request(getRun, PLATFORM, { id, servers: bearer.servers }));
    return now.withheld ? { ...now, steps: run.steps.map(redactStep), texts: {} } : run;
  }

  @Endpoint('POST /v1/runs/{id}/cancel', { role: 'operator', summary: 'Stop a run', returns: cancelRun.output })
  cancelRun(@TheCall() { bearer, id }: Call): Promise<RunSummary> {
    return this.bus.request(cancelRun, PLATFORM, { id, servers: bearer.servers });
  }
}
