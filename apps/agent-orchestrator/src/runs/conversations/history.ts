import { listEdits, type Step } from '@lodewright/contracts';
import { Bus } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { earlierTurns } from '../../database/conversations.ts';
import { Database } from '../../database/database.ts';
import type { Run } from '../../generated/client.ts';
import { briefOf, type PastTurn } from './brief.ts';

const TURNS_WITH_CALLS = 4;
const CALLS_A_TURN = 20;
const LISTED = 9;

@Injectable()
export class History {
  constructor(
    private readonly db: Database,
    private readonly bus: Bus,
  ) {}

  /** Undefined for the first run of a conversation. */
  async before(run: Run): Promise<string | undefined> {
    if (!run.conversationId) return undefined;
    const runs = await this.db.run.findMany(earlierTurns(run));
    const turns: PastTurn[] = [];
    for (const [age, earlier] of runs.entries()) turns.push(await this.turnOf(earlier, age < TURNS_WITH_CALLS));
    return briefOf(turns);
  }

  private async turnOf({ id, serverId, prompt, status }: Run, withCalls: boolean): Promise<PastTurn> {
    const lastSteps = async (kind: Step['kind'], take: number): Promise<Step[]> => {
      const where = { runId: id, step: { path: ['kind'], equals: kind } };
      const rows = await this.db.runStep.findMany({ where, orderBy: { index: 'desc' }, take });
      return rows.map(({ step }) => step as Step).reverse();
    };
    // A run's own `reply` has players' text put back, so the model's words come from its steps.
    const [[said], calls, { items: edits }, designs] = await Promise.all([
      lastSteps('text', 1),
      withCalls ? lastSteps('tool', CALLS_A_TURN) : [],
      this.bus.request(listEdits, serverId, { context: id, limit: LISTED }),
      this.db.design.findMany({ where: { contextId: id }, orderBy: { createdAt: 'desc' }, take: LISTED }),
    ]);
    return { id, request: prompt, status, reply: said?.text, calls, edits, designs };
  }
}
