import {
  MAX_CHAT_LENGTH,
  type Principal,
  type RunMode,
  runProgress,
  say,
  showBossBar,
  type Step,
  type ToolOutcome,
} from '@lodewright/contracts';
import { type Bus, inBackground, retryUnavailable, storable } from '@lodewright/service';
import { splitPicture } from '@lodewright/tools';
import type { Database } from '../database/database.ts';
import { abridged } from '../database/stored-rows.ts';
import { onRecord } from '../door/audit/on-record.ts';
import type { HiddenTexts } from '../door/hidden-text/hidden-texts.ts';
import type { Prisma, Run } from '../generated/client.ts';
import { speakerOf } from './conversations/conversations.ts';
import { withoutChoices } from './conversations/question.ts';

const MAX_STEP_TEXT = 60_000;

export const barIdOf = (runId: string): string => `run-${runId}`;

/** Who sees a run in the game: its player, everyone (`{}`) for a vote winner's, or nobody. The companion speaks for itself. */
export function audienceOf({ principal, player }: Run): { player?: string } | null {
  if ((principal as Principal).role === 'vote-winner') return {};
  return player === null || (principal as Principal).role === 'companion' ? null : { player };
}

/** Tells Postgres, the event stream and the run's audience what a run does, in order, and never makes the run wait. */
export class RunReporter {
  private steps = 0;
  /** Once one entry has waited in vain, the rest do not wait, or a long outage would hold the run's end for minutes. */
  private retries = true;
  private stored: Promise<unknown> = Promise.resolve();
  private shown: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly run: Run,
    private readonly db: Database,
    private readonly bus: Bus,
    private readonly texts: HiddenTexts,
  ) {}

  step(fields: Omit<Step, 'index' | 'at'>): void {
    const { id, serverId } = this.run;
    const step: Step = storable({
      ...fields,
      index: this.steps++,
      at: new Date().toISOString(),
      text: fields.text?.slice(0, MAX_STEP_TEXT),
      input: abridged(onRecord(fields.tool, fields.input)),
      result: abridged(onRecord(fields.tool, splitPicture(fields.result as ToolOutcome['result']).result)),
    });
    this.stored = this.after(this.stored, 'store a step', async () => {
      const data = { runId: id, index: step.index, step: step as Prisma.InputJsonObject };
      const [, run] = await Promise.all([
        this.db.runStep.createMany({ data, skipDuplicates: true }),
        this.db.run.findUnique({ where: { id }, select: { confidential: true } }),
      ]);
      const mode = this.run.mode as RunMode;
      this.bus.announce(runProgress, serverId, {
        id,
        mode,
        status: 'running',
        step,
        confidential: run?.confidential || undefined,
      });
    });
  }

  /** Makes a tool call, and stores it as a step however it ends. */
  async toolStep(turn: number, tool: string, input: unknown, call: () => Promise<ToolOutcome>): Promise<ToolOutcome> {
    const startedAt = Date.now();
    let outcome: ToolOutcome = { error: { code: 'cancelled', message: 'The run ended during this call.' } };
    try {
      return (outcome = await call());
    } finally {
      this.step({ kind: 'tool', turn, tool, input, ...outcome, durationMs: Date.now() - startedAt });
    }
  }

  /** The model's own words, with its tags turned back into text. */
  say(text: string): void {
    this.show('send a reply to chat', async (player) => {
      const message = (await this.texts.expand(this.run.id, speakerOf(this.run) ? withoutChoices(text) : text)).slice(
        0,
        MAX_CHAT_LENGTH,
      );
      await this.bus.request(say, this.run.serverId, { message, player });
    });
  }

  bar(title: string, progress: number): void {
    const bar = { id: barIdOf(this.run.id), title, progress };
    this.show('show a boss bar', (player) => this.bus.request(showBossBar, this.run.serverId, { ...bar, player }));
  }

  async flush(): Promise<void> {
    await Promise.all([this.stored, this.shown]);
  }

  private show(what: string, work: (player: string | undefined) => Promise<unknown>): void {
    const audience = audienceOf(this.run);
    if (audience) this.shown = this.after(this.shown, what, () => work(audience.player));
  }

  private after(previous: Promise<unknown>, what: string, work: () => Promise<unknown>): Promise<unknown> {
    const next = previous.then(() => (this.retries ? retryUnavailable(work) : work()));
    inBackground(what, next);
    return next.catch(() => (this.retries = false));
  }
}
