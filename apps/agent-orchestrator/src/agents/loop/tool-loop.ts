import { Failure, type ToolOutcome } from '@lodewright/contracts';
import { SettingsStore } from '@lodewright/service';
import { findTool } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import type { Context } from '../../door/contexts/contexts.ts';
import { Door } from '../../door/door.ts';
import type { ConversationOptions, ToolAnswer, ToolRequest, Turn } from '../../models/conversation.ts';
import { Models } from '../../models/models.ts';
import { ModelCalls } from '../../runs/model-calls.ts';
import type { RunReporter } from '../../runs/run-reporter.ts';
import { formatCount } from '../../runs/usage/tokens.ts';

import { MAX_REPEATS, LoopDetector } from './loop-detector.ts';

/** About 25,000 tokens. */
const MAX_RESULT_LENGTH = 100_000;

export const BAD_ENDS: Partial<Record<Turn['end'], [code: string, message: string]>> = {
  cut_off: [
    'max_tokens',
    "The model's answer was cut off, so its last calls did not run. Raise agent.max-tokens, or ask for less.",
  ],
  refused: ['model_refused', 'The model declined this request. Try other words.'],
  context_full: ['context_full', "The run outgrew the model's context window. Ask for less at a time."],
  malformed: ['model_error', "The model's answer was not well formed, so its last calls did not run. Try again."],
};

export function answerTo(call: ToolRequest, outcome: ToolOutcome): ToolAnswer {
  const json = JSON.stringify(outcome.error ?? outcome.result);
  const cut = `... (cut at ${formatCount(MAX_RESULT_LENGTH)} characters; ask for less)`;
  const content = json.length > MAX_RESULT_LENGTH ? json.slice(0, MAX_RESULT_LENGTH) + cut : json;
  return { id: call.id, content, isError: outcome.error !== undefined };
}

/** A loop of model calls, and the tool calls that they ask for. */
@Injectable()
export class ToolLoop {
  constructor(
    private readonly door: Door,

    private readonly calls: ModelCalls,
    private readonly models: Models,

    private readonly settings: SettingsStore,
  ) {}

  /** Returns the model's last words, tags and all. Throws a `Failure`, or the signal's reason. */
  async run(
    context: Context,
    opening: Pick<ConversationOptions, 'system' | 'prompt'>,
    reporter: RunReporter,
    signal: AbortSignal,
  ): Promise<string> {
    const { agent } = this.settings.current;
    const maxTurns = agent['max-turns'];
    const conversation = await this.models.start('agent', {
      ...opening,
      tools: context.tools,
      maxTokens: agent['max-tokens'],
    });
    const loops = new LoopDetector();
    let spent = 0;
    let reply = '';

    for (let turn = 1; turn <= maxTurns; turn++) {
      const show = (activity: string): void => reporter.bar(`Turn ${turn}/${maxTurns}: ${activity}`, turn / maxTurns);
      if (spent >= agent['max-total-tokens']) {
        const limit = formatCount(agent['max-total-tokens']);
        throw new Failure(
          'max_total_tokens',
          `Stopped at ${limit} tokens. Ask for less, or raise agent.max-total-tokens.`,
        );
      }
      show('thinking');
      const { end, calls, said, usage } = await this.calls.make(conversation, {
        context,
        reporter,
        turn,
        signal,
        onText: (text) => reporter.say(text),
        onRetry: (waitMs) => show(`the model is busy, trying again in ${Math.ceil(waitMs / 1000)} s`),
      });
      spent += usage.totalTokens;
      reply = said || reply;
      if (end === 'done') return reply;
      if (BAD_ENDS[end]) throw new Failure(...BAD_ENDS[end]);

      const answers: ToolAnswer[] = [];
      for (const call of calls) {
        signal.throwIfAborted();
        const tool = findTool(call.name)?.name ?? 'an unknown tool';
        show(tool);
        const { name, input } = call;
        const outcome = await reporter.toolStep(turn, name, input, () => this.door.call(context, name, input, signal));
        if (loops.isStuck(turn, call, outcome)) {
          throw new Failure(
            'no_progress',
            `Stopped: the model called ${tool} ${MAX_REPEATS} times with the same result. Try other words.`,
          );
        }
        answers.push(answerTo(call, outcome));
      }
      if (answers.length > 0) conversation.answer(answers);
    }
    throw new Failure('max_turns', `Stopped after ${maxTurns} turns. Ask for less, or raise agent.max-turns.`);
  }
}
