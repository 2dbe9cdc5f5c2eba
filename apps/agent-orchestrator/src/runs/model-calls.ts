import type { ModelSettings } from '@lodewright/config';
import type { Usage } from '@lodewright/contracts';
import { patiently } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.ts';
import type { Context } from '../door/contexts/contexts.ts';
import type { Conversation, Turn, TurnListener } from '../models/conversation.ts';
import type { RunJournal } from './run-reporter.ts';
import { increments, usageOf } from './usage/tokens.ts';
import { Ledger } from './usage/usage-tracker.ts';

interface Occasion extends Partial<Pick<TurnListener, 'onText' | 'onRetry' | 'maxAttempts'>> {
  /** The run's. */
  context: Context;
  journal: RunJournal;
  turn: number;
  signal: AbortSignal;
}

/** The one way that a run calls a model: within the budgets, counted, and stored as steps. */
@Injectable()
export class ModelCalls {
  constructor(
    private readonly ledger: Ledger,
    private readonly db: Database,
  ) {}

  async make(
    conversation: Conversation,
    { model }: ModelSettings,
    { context: { id, serverId, principal }, journal, turn, signal, onText, onRetry, maxAttempts }: Occasion,
  ): Promise<Turn & { said: string; usage: Usage }> {
    await patiently(() => this.ledger.requireBudget(serverId, principal));
    signal.throwIfAborted();
    const startedAt = Date.now();
    const said: string[] = [];
    let usage = usageOf();
    const answer = await conversation.next({
      signal,
      maxAttempts,
      onText: (text) => {
        said.push(text);
        journal.step({ kind: 'text', turn, text });
        onText?.(text);
      },
      onRetry: (waitMs) => onRetry?.(waitMs),
      onTokens: async (tokens) => {
        usage = usageOf(usage, tokens);
        await Promise.all([
          patiently(() => this.ledger.add(serverId, principal, model, tokens)),
          patiently(() => this.db.run.update({ where: { id }, data: increments(tokens), select: { id: true } })),
        ]);
      },
    });
    journal.step({ kind: 'model', turn, stopReason: answer.stopReason, usage, durationMs: Date.now() - startedAt });
    return { ...answer, said: said.join('\n'), usage };
  }
}
