import type { Usage } from '@lodewright/contracts';
import { retryUnavailable } from '@lodewright/service';
import { Injectable } from '@nestjs/common';

import type { Context } from '../door/contexts/contexts.ts';
import type { Conversation, Turn, TurnListener } from '../models/conversation.ts';
import type { RunReporter } from './run-reporter.ts';
import { usageOf } from './usage/tokens.ts';
import { UsageTracker } from './usage/usage-tracker.ts';

interface CallOptions extends Partial<Pick<TurnListener, 'onText' | 'onRetry' | 'maxAttempts'>> {
  /** The run's. */
  context: Context;
  reporter: RunReporter;
  turn: number;
  signal: AbortSignal;
}

/** The one way that a run calls a model: within the budgets, counted, and stored as steps. */
@Injectable()
export class ModelCalls {
  constructor(private readonly usageTracker: UsageTracker) {}

  async make(
    conversation: Conversation,

    { context, reporter, turn, signal, onText, onRetry, maxAttempts }: CallOptions,
  ): Promise<Turn & { said: string; usage: Usage }> {
    await retryUnavailable(() => this.usageTracker.requireBudget(context.serverId, context.principal));
    signal.throwIfAborted();
    const startedAt = Date.now();
    const said: string[] = [];
    let usage = usageOf();
    const answer = await conversation.next({
      signal,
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
    });
    reporter.step({ kind: 'model', turn, stopReason: answer.stopReason, usage, durationMs: Date.now() - startedAt });
    return { ...answer, said: said.join('\n'), usage };
  }
}
