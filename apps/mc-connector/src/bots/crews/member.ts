import type { BodyApi, Counts, JobOrder, JobOutcome, Requester } from '@lodewright/body';
import { type FailureData, outside } from '@lodewright/contracts';
import { toFailure } from '@lodewright/service';
import { isGameDimension, type JobView } from '@lodewright/tools';
import type { Work } from '../jobs/body-lock.ts';
import type { JobRecord, Starter } from '../jobs/job-record.ts';
import type { Bot } from '../registry/bot-factory.ts';
import { excessOf } from './sharing.ts';

type Result = NonNullable<JobView['result']>;
export type Look = ReturnType<BodyApi['planningInputs']>;

const listed = (counts: Counts): Result['gained'] =>
  Object.entries(counts).map(([name, count]) => ({ id: name.includes(':') ? name : `minecraft:${name}`, count }));

/** One bot of a crew. To everybody else it is on one job, which the crew carries out as a row of short ones. */
export class Member {
  readonly notes = new Set<string>();
  readonly sources: NonNullable<Result['sources']> = [];
  hasEnded = false;
  /** When it was first found to be out of the game. */
  awaySince?: number;
  /** Of the short job that it is on. */
  progress: JobView['progress'] = { step: 'starting', done: 0, total: null };
  private first?: Look;
  private last?: Look;
  private running?: Promise<unknown>;

  private constructor(
    readonly bot: Bot,
    readonly work: Work & { job: JobRecord },
    private readonly requester: Requester,
    private readonly finish: (outcome: Pick<JobView, 'result' | 'error'>) => void,
  ) {}

  /** Throws if the bot is busy, or barred to this starter. */
  static async enlist(bot: Bot, kind: string, starter: Starter, requester: Requester): Promise<Member> {
    let finish: Member['finish'] = () => undefined;
    const work = await bot.jobs.enlist(kind, starter, new Promise((resolve) => (finish = resolve)));
    const member = new Member(bot, work, requester, finish);
    work.onProgress = (progress) => void (member.progress = progress);
    return member;
  }

  get name(): string {
    return this.bot.connection.name;
  }

  /** Undefined while it is out of the game. */
  get uuid(): string | undefined {
    return this.bot.connection.player?.uuid;
  }

  /** What it has and sees. Undefined while it is out of the game. */
  async look(wanted: { blocks: string[]; mobs: string[] } = { blocks: [], mobs: [] }): Promise<Look | undefined> {
    try {
      const look = await this.bot.connection.body.ask('planningInputs', { ...wanted, requester: this.requester });
      this.first ??= look;
      this.awaySince = undefined;
      return (this.last = look);
    } catch {
      this.awaySince ??= Date.now();
      return undefined;
    }
  }

  /** Never throws: a bot that dies or leaves gives an error like any other. */
  run(order: JobOrder): Promise<Partial<JobOutcome>> {
    const { id } = this.work;
    const carryOut = async (): Promise<Partial<JobOutcome>> => {
      const body = await this.bot.rules.synced();
      if (this.work.stoppedFor || this.hasEnded) return { error: this.work.stoppedFor ?? ENDED };
      await body.ask('startJob', { id, order, requester: this.requester });
      if (this.work.stoppedFor || this.hasEnded) this.interrupt();
      const outcome = await body.ask('awaitJob', id);
      for (const note of outcome.result.notes ?? []) this.notes.add(note);
      this.sources.push(...(outcome.result.sources ?? []).filter(({ from }) => from !== 'inventory'));
      return outcome;
    };
    return (this.running = carryOut().catch((error: unknown) => ({ error: toFailure(error).toJSON() })));
  }

  /** Ends the short job that it is on. */
  interrupt(): void {
    const reason = this.work.stoppedFor ?? ENDED;
    if (this.uuid) this.bot.connection.body.tell('stop', { id: this.work.id, reason });
  }

  /** Frees the bot, and records what the world shows of it. */
  async end(
    ending: { summary?: string; error?: FailureData },
    of: Pick<Member, 'notes' | 'sources'>[] = [this],
  ): Promise<void> {
    if (this.hasEnded) return;
    this.hasEnded = true;
    this.interrupt();
    await this.running;
    await this.look();
    const { first, last } = this;
    const [notes, sources] = [[...new Set(of.flatMap((each) => [...each.notes]))], of.flatMap((each) => each.sources)];
    const result = first &&
      last && {
        summary: ending.summary,
        position: {
          ...last.place,
          dimension: isGameDimension(last.place.dimension) ? last.place.dimension : outside(last.place.dimension),
        },
        gained: listed(excessOf(last.have, first.have)),
        lost: listed(excessOf(first.have, last.have)),
        sources: sources.length > 0 ? sources.slice(0, 50) : undefined,
        notes: notes.length > 0 ? notes.slice(0, 10) : undefined,
      };
    this.finish({ result, error: ending.error });
  }
}

const ENDED: FailureData = { code: 'cancelled', message: 'The crew no longer needs it.' };
