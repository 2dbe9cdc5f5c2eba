import { Failure } from '@lodewright/contracts';
import { retryUnavailable, SettingsStore } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import type { Context } from '../door/contexts/contexts.ts';
import type { Conversation, Turn, TurnListener } from '../models/conversation.ts';
import type { RunReporter } from './run-reporter.ts';
import { usageOf, weighted } from './usage/tokens.ts';
import { UsageTracker } from './usage/usage-tracker.ts';

interface CallOptions extends Partial<Pick<TurnListener, 'onText' | 'onRetry' | 'maxAttempts'>> {
  /** The run's. */
  context: Context;
  reporter: RunReporter;
  turn: number;
  signal: AbortSignal;
  /** Gets words for the player, when the turn has taken a tenth of the time that it may. */
  onSlow?: (notice: string) => void;
}

/** The limit covers every attempt and the waits between them, so neither a hang nor a drip outlasts it. */
async function withinTime(
  seconds: number,
  signal: AbortSignal,
  onSlow: CallOptions['onSlow'],
  work: (signal: AbortSignal) => Promise<Turn>,
): Promise<Turn> {
  const late = new AbortController();
  const limited = AbortSignal.any([signal, late.signal]);
  const message = `The model did not finish its answer in ${seconds} s. Try again, lower its effort, or raise agent.max-turn-seconds.`;
  const timers = [
    setTimeout(() => onSlow?.(`The model is slow to answer. It has up to ${seconds} s.`), seconds * 100),
    setTimeout(() => late.abort(new Failure('model_timeout', message)), seconds * 1000),
  ];
  try {
    return await work(limited);
  } catch (error) {
    limited.throwIfAborted();
    throw error;
  } finally {
    timers.forEach(clearTimeout);
  }
}

/** The one way that a run calls a model: within the budgets and the time limit, counted, and stored as steps. */
@Injectable()
export class ModelCalls {
  constructor(
    private readonly usageTracker: UsageTracker,
    private readonly settings: SettingsStore,
  ) {}

  /** `spent` is what the turn counts against limits. */
  async make(
    conversation: Conversation,
    { context, reporter, turn, signal, onText, onRetry, onSlow, maxAttempts }: CallOptions,
  ): Promise<Turn & { said: string; spent: number }> {
    await retryUnavailable(() => this.usageTracker.requireBudget(context.serverId, context.principal));
    signal.throwIfAborted();
    const startedAt = Date.now();
    const said: string[] = [];
    let usage = usageOf();
    const { agent, budget } = this.settings.current;
    const listener: Omit<TurnListener, 'signal'> = {
      maxAttempts,
      onText: (text) => {
        said.push(text);
        reporter.step({ kind: 'text', turn, text });
        onText?.(text);
      },
      onRetry: (waitMs) => onRetry?.(waitMs),
      onTokens: async (tokens) => {
        usage = usageOf(usage, tokens);
        await this.usageTracker.add(context, conversation.settings.model, tokens);
      },
    };
    const answer = await withinTime(agent['max-turn-seconds'], signal, onSlow, (limited) =>
      conversation.next({ ...listener, signal: limited }),
    );
    reporter.step({ kind: 'model', turn, stopReason: answer.stopReason, usage, durationMs: Date.now() - startedAt });
    return { ...answer, said: said.join('\n'), spent: weighted(usage, budget) };
  }
}
