import { Failure } from '@lodewright/contracts';
import { SettingsStore } from '@lodewright/service';
import { findTool } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import type { Context } from '../../door/contexts/contexts.ts';
import { Door } from '../../door/door.ts';
import type { ToolAnswer } from '../../models/conversation.ts';
import { Models } from '../../models/models.ts';
import { ModelCalls } from '../../runs/model-calls.ts';
import type { RunReporter } from '../../runs/run-reporter.ts';
import { formatCount } from '../../runs/usage/tokens.ts';
import { MAX_REPEATS, LoopDetector } from './loop-detector.ts';
import type { Toolbox } from './toolbox.ts';
import { TurnEnds } from './turn-ends.ts';

export interface Opening {
  system: string;
  prompt: string;
  toolbox: Toolbox;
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
    { system, prompt, toolbox }: Opening,
    reporter: RunReporter,
    signal: AbortSignal,
  ): Promise<string> {
    const { agent } = this.settings.current;
    const maxTurns = agent['max-turns'];
    const conversation = await this.models.start('agent', {
      system,
      prompt,
      tools: toolbox.offered,
      maxTokens: agent['max-tokens'],
    });
    const loops = new LoopDetector();
    const ends = new TurnEnds(conversation);
    let toldOfDelay = false;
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
      const {
        end,
        calls,
        said,
        spent: cost,
      } = await this.calls.make(conversation, {
        context,
        reporter,
        turn,
        signal,
        onText: (text) => reporter.say(text),
        onSlow: (notice) => {
          show('the model is slow');
          if (!toldOfDelay) reporter.say(`<gray>${notice}`);
          toldOfDelay = true;
        },
        onRetry: (waitMs) => show(`the model is busy, trying again in ${Math.ceil(waitMs / 1000)} s`),
      });
      spent += cost;
      reply = said || reply;
      if (end === 'done') return reply;
      if (ends.mustAskAgain(end)) continue;

      const answers: ToolAnswer[] = [];
      for (const call of calls.map((asked) => toolbox.unwrap(asked))) {
        signal.throwIfAborted();
        const own = toolbox.ownOutcome(call);
        const tool = own ? call.name : (findTool(call.name)?.name ?? 'an unknown tool');
        show(tool);
        const { name, input } = call;
        const outcome = await reporter.toolStep(
          turn,
          name,
          input,
          async () => own ?? this.door.call(context, name, input, signal),
        );
        if (loops.isStuck(turn, call, outcome)) {
          throw new Failure(
            'no_progress',
            `Stopped: the model called ${tool} ${MAX_REPEATS} times with the same result. Try other words.`,
          );
        }
        answers.push(toolbox.answerTo(call, outcome));
      }
      conversation.answer(answers);
    }
    throw new Failure('max_turns', `Stopped after ${maxTurns} turns. Ask for less, or raise agent.max-turns.`);
  }
}
