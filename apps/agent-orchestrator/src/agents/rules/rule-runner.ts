import {
  checkDepth,
  Failure,
  type Happening,
  noteRuleCommand,
  outside,
  plainWording,
  type Principal,
  RULE_LIMITS,
  type ToolOutcome,
} from '@lodewright/contracts';
import { Bus, retryUnavailable, toFailure } from '@lodewright/service';
import { type RuleEventKind, runConsoleCommand } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { setTimeout as sleep } from 'node:timers/promises';
import { Database } from '../../database/database.ts';
import { type Context, Contexts } from '../../door/contexts/contexts.ts';
import { Door } from '../../door/door.ts';
import { HiddenTexts } from '../../door/hidden-text/hidden-texts.ts';
import { expandTags } from '../../door/hidden-text/hiding.ts';
import { mapAllStrings } from '../../door/hidden-text/map-strings.ts';
import type { Rule, RuleFiring } from '../../generated/client.ts';
import { ScriptTimer } from '../../tools/sandbox/script-timer.ts';
import { Scripts } from '../../tools/sandbox/scripts.ts';
import { type Ending, Firings } from './firings.ts';
import { changesNamedIn, refusalOfUnnamed } from './named-changes.ts';
import { RuleAuthors } from './rule-authors.ts';
import { complaintIn, eventOf, FIRING_LIMITS, kindsOf, nameOf, toolsOfRule, triggersOf } from './rule-scope.ts';
import { RuleSwitch } from './rule-switch.ts';

type Firing = RuleFiring & { rule: Rule };

/** A firing may wait behind others for this long. */
const MAX_AGE_MS = 2 * RULE_LIMITS.staleSeconds * 1000;
const MAX_LOG_LINES = 20;
const MAX_LINE = 500;
/** Commands that can set a trigger off, or make or use something that goes with the rule. */
const NOTED = /\b(scoreboard|score|scores=|bossbar|tp|teleport|spreadplayers|xp|experience|time)\b/;
/** A failure after one of these says nothing against the rule. */
const MISHAPS = new Set(['unavailable', 'outcome_unknown', 'busy', 'player_offline', 'player_not_online']);

/** Runs one firing in the sandbox, through the door, and stores how it ended. */
@Injectable()
export class RuleRunner {
  /** For each server, when its rules' next call is due at the steady rate. */
  private readonly pace = new Map<string, number>();

  constructor(
    private readonly authors: RuleAuthors,
    private readonly bus: Bus,
    private readonly contexts: Contexts,
    private readonly db: Database,
    private readonly door: Door,
    private readonly firings: Firings,
    private readonly rules: RuleSwitch,
    private readonly scripts: Scripts,
    private readonly texts: HiddenTexts,
  ) {}

  async run(firing: Firing): Promise<void> {
    const { rule, chain } = firing;
    const { kind } = firing.happening as Happening;
    const isStale = Date.now() - firing.createdAt.getTime() > MAX_AGE_MS;
    if (isStale || !rule.enabled || !kindsOf(triggersOf(rule), rule.code).includes(kind as RuleEventKind))
      return this.firings.skip(firing);
    if (chain.length >= RULE_LIMITS.chain) {
      const because = `It was part of a loop: ${RULE_LIMITS.chain} firings set each other off, of ${[...new Set(chain)].join(', ')}.`;
      return void (await this.rules.switchOff({ id: rule.id, enabled: true }, { for: 'loop', because }));
    }
    const { principal, isGameUp } = await this.authors
      .check(rule)
      .catch(() => ({ principal: undefined, isGameUp: false }));
    if (!principal || (!isGameUp && kind !== 'server_stopped')) return this.firings.skip(firing);

    const ending = await this.execute(firing, principal).catch((error: unknown): Ending => {
      const { code, message } = toFailure(error);
      return { status: 'failed', toolCalls: 0, logs: [], error: message, isAtFault: !MISHAPS.has(code) };
    });
    if ((await retryUnavailable(() => this.firings.end(firing, ending))) < RULE_LIMITS.failuresInARow) return;
    const error = rule.trust === 'operator' ? ending.error : outside(plainWording(ending.error ?? ''));
    const because = `It failed ${RULE_LIMITS.failuresInARow} times in a row. The last error: ${error}`;
    await this.rules.switchOff({ id: rule.id, enabled: true }, { for: 'failures', because });
  }

  private async execute(firing: Firing, principal: Principal): Promise<Ending> {
    const { id, serverId, rule } = firing;
    const happening = firing.happening as Happening;
    const opened = await this.contexts.open({ id, kind: 'rule', serverId, principal });
    const context = { ...opened, tools: toolsOfRule(principal), runId: rule.runId ?? undefined };
    // Whoever interrupts it from here on also takes its context away.
    if (!(await this.db.ruleFiring.count({ where: { id, status: 'running' } })))
      throw new Failure('unavailable', 'It was interrupted before it began.');
    const globals = await this.texts.hide(id, { event: eventOf(happening, firing.trigger), state: rule.state });

    // In offline mode a name can be one that no command may hold. Its player must not get a rule switched off.
    let isAtFault = (globals.event as { player?: string }).player === happening.player?.name;
    const timer = new ScriptTimer(RULE_LIMITS.seconds * 1000);
    const answerBy = Date.now() + RULE_LIMITS.seconds * 1000;
    const named = changesNamedIn(rule.code);
    const call = async (tool: string, input: unknown): Promise<ToolOutcome> => {
      const refusal = refusalOfUnnamed(tool, named);
      if (refusal) return { error: refusal };
      await this.awaitTurn(serverId);
      const outcome = await this.noting(firing, tool, input, () =>
        this.callDoor(context, tool, input, timer.signal, answerBy),
      );
      if (MISHAPS.has(outcome.error?.code ?? '')) isAtFault = false;
      const complaint = complaintIn(tool, outcome.result);
      return complaint ? { error: { code: 'bad_command', message: complaint } } : outcome;
    };
    const { report, error, state } = await this.scripts.run({
      script: rule,
      context,
      globals,
      call,
      limits: FIRING_LIMITS,
      timer,
    });

    const changed =
      state === undefined || state === JSON.stringify(globals.state) ? undefined : (JSON.parse(state) as object);
    checkDepth(changed);
    const failures = report.failures.map(({ tool, input, message }) => `Failed: ${tool} ${input}: ${message}`);
    const logs = [...report.logs, ...(error ? [] : failures)]
      .slice(-MAX_LOG_LINES)
      .map((line) => line.slice(0, MAX_LINE));
    // Tags end with their context, so their texts are stored, marked as what they are.
    const kept = await this.withTexts(id, { state: changed, logs, error: error?.message.slice(0, MAX_LINE) ?? null });
    if (Buffer.byteLength(JSON.stringify(kept.state ?? {})) > RULE_LIMITS.stateBytes)
      throw new Failure(
        'too_large',
        `With the texts behind its tags, the state is over ${RULE_LIMITS.stateBytes / 1024} KB.`,
      );
    return { ...kept, status: error ? 'failed' : 'done', toolCalls: report.toolCalls, isAtFault };
  }

  private async callDoor(
    context: Context,
    tool: string,
    input: unknown,
    signal: AbortSignal,
    answerBy: number,
  ): Promise<ToolOutcome> {
    if (signal.aborted) return { error: { code: 'cancelled', message: 'The firing has ended.' } };
    return this.door.call(context, tool, input, signal, { answerBy });
  }

  /** Lets the connector see what a command sets off, so that a loop among rules is known for one. */
  private async noting(
    { rule, chain }: Firing,
    tool: string,
    input: unknown,
    call: () => Promise<ToolOutcome>,
  ): Promise<ToolOutcome> {
    const { command } = (input ?? {}) as { command?: unknown };
    if (tool !== runConsoleCommand.name || typeof command !== 'string' || !NOTED.test(command)) return call();
    const noted = { rule: rule.id, command, chain: [...chain, nameOf(rule)] };
    const note = (succeeded?: boolean): Promise<unknown> =>
      this.bus.request(noteRuleCommand, rule.serverId, { ...noted, succeeded }).catch(() => undefined);
    await note();
    const outcome = await call();
    await note(outcome.result?.status === 'succeeded');
    return outcome;
  }

  /** A firing's worth of calls may go at once. After that, a server's rules share a steady rate. */
  private async awaitTurn(serverId: string): Promise<void> {
    const gapMs = 1000 / RULE_LIMITS.toolCallsPerSecond;
    const dueAt = Math.max(this.pace.get(serverId) ?? 0, Date.now() - RULE_LIMITS.toolCalls * gapMs) + gapMs;
    this.pace.set(serverId, dueAt);
    if (dueAt > Date.now()) await sleep(dueAt - Date.now());
  }

  private async withTexts<Value>(contextId: string, value: Value): Promise<Value> {
    const texts = await this.texts.lookUp(contextId, JSON.stringify(value));
    return mapAllStrings(value, (text) => expandTags(text, texts)) as Value;
  }
}
