import { Failure, type Goal } from '@lodewright/contracts';
import type { Conversation, ToolAnswer } from '../../../models/conversation.ts';
import type { ModelCalls } from '../../../runs/model-calls.ts';
import { MAX_REPEATS, LoopDetector } from '../../loop/loop-detector.ts';
import type { RunTools } from '../../loop/run-tools.ts';
import type { Toolbox } from '../../loop/toolbox.ts';
import { TurnEnds } from '../../loop/turn-ends.ts';
import { isFinished, type Verdict } from '../orders/order-goals.ts';
import { Actions } from './actions.ts';
import type { DangerMonitor } from './danger-monitor.ts';
import { unmetMessage } from './prompt.ts';
import { stateText } from './state-text.ts';

export type Outcome =
  | { status: 'done'; words: string; checked: string | null }
  /** `words` are the model's, and only where it owned up. */
  | { status: 'blocked'; words: string; why: string }
  | { status: 'dropped' };

export interface AttemptOptions {
  conversation: Conversation;
  toolbox: Toolbox;
  calls: ModelCalls;
  tools: RunTools;
  monitor: DangerMonitor;
  limits: { steps: number; tokens: number };
  onSlow(notice: string): void;
  goal(): Promise<Goal | undefined>;
  check(goal: Goal): Promise<Verdict>;
}

const unrun = (id: string, why: string): ToolAnswer => ({
  id,
  content: JSON.stringify(`Not run: ${why}`),
  isError: true,
});

/** The game brain's loop: one call a turn, until the world says that the order is done or it cannot be. */
export class Attempt {
  private readonly actions: Actions;
  private readonly loops = new LoopDetector();
  private doubted = false;
  private toldOfDelay = false;

  constructor(private readonly options: AttemptOptions) {
    this.actions = new Actions(options.tools, options.monitor);
  }

  /** Throws `max_turns` at a limit that starting again may get round, and any other `Failure` that ends the order. */
  async run(): Promise<Outcome> {
    const { conversation, toolbox, calls, tools, monitor, limits } = this.options;
    const { context, reporter, signal } = tools;
    const ends = new TurnEnds(conversation);
    const onSlow = (notice: string): void => {
      if (!this.toldOfDelay) this.options.onSlow(notice);
      this.toldOfDelay = true;
    };
    let [turn, spent] = [0, 0];
    while (++turn <= limits.steps && spent < limits.tokens) {
      const answer = await calls.make(conversation, { context, reporter, turn, signal, onSlow });
      spent += answer.spent;
      if (ends.mustAskAgain(answer.end)) continue;
      const [call, ...others] = answer.calls.map((asked) => toolbox.unwrap(asked));

      const answers: ToolAnswer[] = [];
      const notes: string[] = [];
      let isStuck = false;
      if (call && monitor.inDanger) answers.push(unrun(call.id, 'danger came first.'));
      else if (call) {
        const own = toolbox.ownOutcome(call);
        const outcome = await (own
          ? reporter.toolStep(turn, call.name, call.input, () => Promise.resolve(own))
          : this.actions.take(turn, call));
        isStuck = !this.actions.wasInterrupted && this.loops.isStuck(turn, call, outcome) && !monitor.inDanger;
        answers.push(toolbox.answerTo(call, outcome));
      }
      answers.push(...others.map(({ id }) => unrun(id, 'make one call a turn.')));

      // Read each turn, since an operator can finish or drop the goal too.
      const goal = await this.options.goal();
      if (!goal || goal.status === 'dropped') return { status: 'dropped' };
      const givesUp = goal.status === 'blocked' || goal.status === 'failed';
      if (!call || givesUp || isStuck || (isFinished(goal) && call.name !== 'goal_update')) {
        const { checked, missing } = await this.options.check(goal);
        const lacks = checked ? missing.join('; ') : (this.actions.bodyFailure ?? '');
        const isMet = goal.status === 'done' || (lacks === '' && (checked !== null || !(givesUp || isStuck)));
        if (isMet && (checked !== null || lacks === ''))
          return { status: 'done', words: call ? '' : answer.said, checked };
        const why = checked ? `Missing: ${lacks}.` : lacks;
        if (givesUp) return { status: 'blocked', words: goal.outcome ?? '', why };
        if (isStuck)
          throw new Failure(
            'no_progress',
            `The same call gave the same result ${MAX_REPEATS} times. ${this.actions.lastFailure ?? why}`,
          );
        if (this.doubted || isFinished(goal)) return { status: 'blocked', words: '', why };
        this.doubted = true;
        notes.push(unmetMessage(why));
      }

      const dangers = await monitor.recover();
      if (dangers) notes.push(`You were interrupted, and are safe again. ${dangers}`);
      notes.push(stateText(await tools.call('get_self')), `Last failure: ${this.actions.lastFailure ?? 'none'}`);
      conversation.answer(answers, notes.join('\n'));
    }
    const limit = turn > limits.steps ? `${limits.steps} steps (companion.max-steps)` : 'agent.max-total-tokens';
    const last = this.actions.lastFailure ? ` The last failure was ${this.actions.lastFailure}` : '';
    throw new Failure('max_turns', `It reached the limit of ${limit}.${last}`);
  }
}
