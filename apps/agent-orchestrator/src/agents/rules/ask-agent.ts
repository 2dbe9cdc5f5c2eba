import { Failure, RULE_LIMITS } from '@lodewright/contracts';
import { Tool } from '@lodewright/service';
import { askAgent, type Caller, type ToolInput, type ToolOutput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { Database } from '../../database/database.ts';
import { RunsService } from '../../runs/runs.service.ts';

const HOUR_MS = 3_600_000;

/** The one way from a rule to a model. The run is its author's, and so counts against their budget. */
@Injectable()
export class AskAgent {
  constructor(
    private readonly db: Database,
    private readonly runs: RunsService,
  ) {}

  @Tool(askAgent)
  async ask(input: ToolInput<typeof askAgent>, { serverId, principal }: Caller): Promise<ToolOutput<typeof askAgent>> {
    const asked = await this.db.run.count({
      where: {
        serverId,
        createdAt: { gt: new Date(Date.now() - HOUR_MS) },
        principal: { path: ['rule', 'id'], equals: principal.rule?.id ?? '' },
      },
    });
    if (asked >= RULE_LIMITS.asksPerHour)
      throw new Failure('busy', `A rule may ask for ${RULE_LIMITS.asksPerHour} runs an hour. Ask less often.`);
    const id = randomUUID();
    await this.runs.start(id, serverId, { ...input, mode: 'api', principal });
    return { id };
  }
}
