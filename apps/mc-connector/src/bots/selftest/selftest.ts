import {
  type CheckResult,
  Failure,
  type InputOf,
  type Principal,
  type Selftest as Report,
  runSelftest,
  splitOutside,
} from '@lodewright/contracts';
import { type Box, parseCommand, printBox } from '@lodewright/minecraft';
import { Handles, toFailure } from '@lodewright/service';
import { OVERWORLD } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { BlockCommands, FILLED } from '../../operator/commands/block-commands.ts';
import { grow } from '../../operator/commands/pieces.ts';
import { waitAtMost } from '../../operator/edits/edit-runner.ts';
import { SavedAreaClaim } from '../../operator/edits/saved-area-claim.ts';
import { ConsoleFeedback } from '../../operator/feedback/console-feedback.ts';
import { CommandGate } from '../../operator/gate/command-gate.ts';
import { ChunkHolds } from '../../operator/journal/chunk-holds.ts';
import { Journal } from '../../operator/journal/journal.ts';
import { ServerConfig } from '../../server/config/server-config.ts';
import { ServerLog } from '../../server/log/server-log.ts';
import { Rcon } from '../../server/rcon/rcon.ts';
import { GameVersion } from '../../server/version/game-version.ts';
import { BotRegistry } from '../registry/bot-registry.ts';
import { AloneChecks } from './alone-checks.ts';
import { BlockChecks, newTrial, type Trial } from './block-checks.ts';
import { BotChecks } from './bot-checks.ts';
import { demand, Skipped, stageIn, within } from './check.ts';

const WAIT_SECONDS = 45;
/** A caller that is still there asks again at once. */
const UNCLAIMED_MS = 3_000;
const LOG_SECONDS = 10;
const BODY_CHECKS = ['walk', 'dig', 'craft'] as const;

interface Task {
  checks: CheckResult[];
  ended: Promise<void>;
  endedAt?: number;
}

type RunCheck = (check: CheckResult['check'], attempt: () => Promise<string>) => Promise<boolean>;

/** A kick's reason or a plugin's reply may hold anything, and the report is meant to be shared. */
const withoutOutsideText = (wording: string): string =>
  splitOutside(wording)
    .map(({ text, outside }) => (outside ? '<text>' : text))
    .join('');

/** Tries each kind of operation on the attached server, and leaves it as it was. */
@Injectable()
export class Selftest {
  /** Kept until its end has been reported, or its caller has plainly gone. */
  private underWay?: Task;
  private awaited?: { mark: string; isHeard: boolean };

  constructor(
    private readonly config: ServerConfig,
    private readonly version: GameVersion,
    private readonly rcon: Rcon,
    private readonly gate: CommandGate,
    private readonly feedback: ConsoleFeedback,
    private readonly commands: BlockCommands,
    private readonly holds: ChunkHolds,
    private readonly journal: Journal,
    private readonly claim: SavedAreaClaim,
    private readonly bots: BotRegistry,
    private readonly blocks: BlockChecks,
    private readonly bot: BotChecks,
    private readonly alone: AloneChecks,
    private readonly log: ServerLog,
  ) {
    log.onLine((_, line) => {
      if (this.awaited && line?.message.includes(this.awaited.mark)) this.awaited.isHeard = true;
    });
  }

  @Handles(runSelftest)
  async run({ principal }: InputOf<typeof runSelftest>): Promise<Report> {
    if (!this.underWay || Date.now() - (this.underWay.endedAt ?? Infinity) > UNCLAIMED_MS) {
      const checks: CheckResult[] = [];
      const started: Task = { checks, ended: Promise.resolve() };
      started.ended = this.runAll(principal, checks).finally(() => (started.endedAt = Date.now()));
      this.underWay = started;
    }
    const task = this.underWay;
    await waitAtMost(WAIT_SECONDS, task.ended);
    if (task.endedAt && this.underWay === task) this.underWay = undefined;
    const hasNamespaces = this.rcon.isOff ? undefined : await this.rcon.hasNamespaces().catch(() => undefined);
    return {
      status: task.endedAt ? 'done' : 'running',
      checks: task.checks,
      server: {
        version: this.version.current ?? null,
        kind: hasNamespaces === undefined ? null : hasNamespaces ? 'bukkit' : 'vanilla',
        hasFolder: this.config.settings.directory !== undefined,
        ...(this.rcon.isOff && { botAlone: true }),
        roundTripMs: Math.round(this.rcon.roundTripMs),
      },
    };
  }

  private async runAll(principal: Principal, checks: CheckResult[]): Promise<void> {
    const run: RunCheck = async (check, attempt) => {
      const start = performance.now();
      const [status, message] = await attempt().then(
        (seen) => ['passed', seen] as const,
        (error: unknown) =>
          error instanceof Skipped
            ? (['skipped', error.message] as const)
            : (['failed', toFailure(error).message] as const),
      );
      checks.push({ check, status, message: withoutOutsideText(message), ms: Math.round(performance.now() - start) });
      return status === 'passed';
    };
    if (this.rcon.isOff) return this.checkAlone(run);
    const stage = stageIn(this.journal.area);
    const trial = newTrial({ principal, contextId: randomUUID() }, stage);
    let isStaged = false;
    await run('feedback', () => this.checkFeedback());
    await run('edit', async () => {
      await this.claim.require({ dimension: OVERWORLD, box: stage });
      await this.holds.hold(trial, [{ dimension: OVERWORLD, box: grow(stage, 2) }]);
      isStaged = true;
      await this.clear(stage);
      return this.blocks.edit(trial);
    });
    await run('block-data', () => this.blocks.blockData(trial));
    await run('region', () => this.blocks.region(trial));
    await run('undo', () => this.blocks.undo(trial));
    await run('log', () => this.checkLog());
    const hasJoined = await run('join', () => this.bot.join());
    const cause = !hasJoined ? 'It needs the bot.' : !isStaged ? 'It needs the edit.' : undefined;
    await this.checkBody(run, principal, stage, cause);
    await run('clean-up', () => this.cleanUp(trial, isStaged ? [stage] : []));
  }

  private async checkAlone(run: RunCheck): Promise<void> {
    const skip = (why: string) => (): Promise<string> => Promise.reject(new Skipped(why));
    const hasJoined = await run('join', () => this.alone.join());
    await run('chat', hasJoined ? () => this.alone.whisper() : skip('It needs the bot.'));
    await run('sight', hasJoined ? () => this.alone.sight() : skip('It needs the bot.'));
    for (const check of BODY_CHECKS) await run(check, skip("It needs RCON, to build a room away from anybody's land."));
  }

  private async checkFeedback(): Promise<string> {
    const statusOf = async (command: string): Promise<string> => {
      const sent = await this.gate.spell(parseCommand(command));
      return (await this.feedback.read(await this.rcon.run(sent.text), sent)).status;
    };
    const unread = "The server's replies are not the game's. A plugin may change or translate them.";
    demand((await statusOf('seed')) === 'succeeded', unread);
    demand((await statusOf('setblock 0 0 0 lodewright:no_such_block')) === 'failed', unread);
    return 'A success and a mistake are each read as such.';
  }

  private async checkLog(): Promise<string> {
    if (this.config.settings.directory === undefined) throw new Skipped("The server's folder is not given.");
    const awaited = (this.awaited = { mark: `Lodewright self-test ${randomUUID().slice(0, 8)}`, isHeard: false });
    await this.rcon.write(`say ${awaited.mark}`);
    const isHeard = await within(LOG_SECONDS, () => awaited.isHeard);
    this.awaited = undefined;
    demand(isHeard, this.log.link.status.message ?? 'A line that was said in chat did not show in logs/latest.log.');
    return 'A line that was said in chat was read from the log.';
  }

  private async checkBody(run: RunCheck, principal: Principal, stage: Box, cause: string | undefined): Promise<void> {
    const left = new Set(BODY_CHECKS);
    try {
      if (cause) throw new Skipped(cause);
      await this.bots.get().jobs.borrow({ owner: principal.id, context: null, principal }, async (borrowed) => {
        try {
          await this.bot.setOut(stage);
          left.clear();
          await run('walk', () => this.bot.walk(stage, borrowed));
          await run('dig', () => this.bot.dig(stage, borrowed));
          await run('craft', () => this.bot.craft(borrowed));
        } finally {
          // The clean-up tries again, and reports it.
          await this.bot.bringBack().catch(() => undefined);
        }
      });
    } catch (error) {
      const isBusy = error instanceof Failure && error.code === 'busy';
      const reason = isBusy ? new Skipped('The bot is busy. Try again when it is idle.') : (error as Error);
      for (const check of left) await run(check, () => Promise.reject(reason));
    }
  }

  private async cleanUp(trial: Trial, stages: Box[]): Promise<string> {
    try {
      const copies = await this.blocks.forget(trial);
      // Without its floor, a bot that is still there would fall.
      await this.bot.bringBack();
      await this.holds.hold(
        trial,
        copies.map((box) => ({ dimension: OVERWORLD, box })),
      );
      for (const box of [...stages, ...copies]) await this.clear(box);
    } finally {
      this.holds.release(trial);
    }
    await this.holds.releaseIdle();
    return 'Nothing of the test is left.';
  }

  private async clear(box: Box): Promise<void> {
    await this.commands.run(OVERWORLD, `fill ${printBox(box)} air`, FILLED);
  }
}
