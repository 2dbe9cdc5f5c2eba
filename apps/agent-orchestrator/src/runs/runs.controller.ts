import {
  cancelRun,
  getRun,
  type InputOf,
  listRuns,
  listRunSteps,
  type OutputOf,
  type RunSummary,
  startRun,
} from '@lodewright/contracts';
import { Handles, type Origin } from '@lodewright/service';
import { Controller } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { onServers } from '../database/stored-rows.ts';
import { RunsService } from './runs.service.ts';

@Controller()
export class RunsController {
  constructor(private readonly runs: RunsService) {}

  @Handles(startRun)
  async start(request: InputOf<typeof startRun>, { serverId }: Origin): Promise<OutputOf<typeof startRun>> {
    const id = randomUUID();
    await this.runs.start(id, serverId, request);
    return { id };
  }

  @Handles(listRuns)
  list(query: InputOf<typeof listRuns>): Promise<OutputOf<typeof listRuns>> {
    return this.runs.list(query);
  }

  @Handles(getRun)
  get({ id, servers }: InputOf<typeof getRun>): Promise<RunSummary> {
    return this.runs.get(id, servers);
  }

  @Handles(listRunSteps)
  steps(query: InputOf<typeof listRunSteps>): Promise<OutputOf<typeof listRunSteps>> {
    return this.runs.steps(query);
  }

  @Handles(cancelRun)
  async cancel({ id, servers }: InputOf<typeof cancelRun>): Promise<RunSummary> {
    await this.runs.cancel({ id, ...onServers({ servers }) });
    return this.runs.get(id, servers);
  }
}
