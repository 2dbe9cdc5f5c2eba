import { Failure, type Goal, plainWording, type Step } from '@lodewright/contracts';
import { Bus, inBackground, SettingsStore, toFailure } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { Database } from '../../../database/database.ts';
import { Contexts } from '../../../door/contexts/contexts.ts';
import { Door } from '../../../door/door.ts';
import { HiddenTexts } from '../../../door/hidden-text/hidden-texts.ts';
import type { Order, Run } from '../../../generated/client.ts';
import { Models } from '../../../models/models.ts';
import { ModelCalls } from '../../../runs/model-calls.ts';
import type { RunReporter } from '../../../runs/run-reporter.ts';
import { RunTools } from '../../loop/run-tools.ts';
import { ChatSender } from '../orders/chat-sender.ts';
import { isFinished, OrderGoals } from '../orders/order-goals.ts';
import { recipientOf, RANK, OrderQueue, verdictOn } from '../orders/order-queue.ts';
import { Attempt, type Outcome } from './attempt.ts';
import { DangerMonitor } from './danger-monitor.ts';
import { GAME_SYSTEM_PROMPT, gameToolbox, recapOf, orderMessage } from './prompt.ts';
import { stateText } from './state-text.ts';

/** A fresh start from a brief may get round these. */
const OUT_OF_ROOM = ['max_turns', 'context_full'];

interface OrderRun {
  run: Run;
  order: Order;
  /** The attempt before this one. */
  previous: Run | null;
  reporter: RunReporter;
  signal: AbortSignal;
}

/** One attempt at an order, and the true account of it for the player. */
@Injectable()
export class GameBrain {
  constructor(
    private readonly bus: Bus,
    private readonly calls: ModelCalls,
    private readonly contexts: Contexts,
    private readonly db: Database,
    private readonly door: Door,
    private readonly goals: OrderGoals,
    private readonly models: Models,
    private readonly settings: SettingsStore,
    private readonly chat: ChatSender,
    private readonly orders: OrderQueue,
    private readonly texts: HiddenTexts,
  ) {}

  /** The run is `done` only if the order is. */
  async run(orderRun: OrderRun): Promise<string> {
    const { run, order, reporter, signal } = orderRun;
    const context = await this.contexts.openFor(run);
    const monitor = new DangerMonitor(this.bus, context, signal, (text) =>
      this.chat.note(recipientOf(order), 'gray', text),
    );
    let outcome: Outcome;
    try {
      outcome = await this.attempt(orderRun, new RunTools(this.door, context, reporter, signal), monitor);
    } catch (error) {
      signal.throwIfAborted();
      const failure = toFailure(error);
      if (failure.code !== 'stopped') throw await this.handleFailure(orderRun, failure);
      outcome = { status: 'dropped' };
    } finally {
      monitor.close();
    }
    return this.conclude(orderRun, outcome);
  }

  private async attempt({ order, previous }: OrderRun, tools: RunTools, monitor: DangerMonitor): Promise<Outcome> {
    await monitor.begin();
    let goal = await this.goalFor(order, tools);
    if (!goal || (isFinished(goal) && goal.status !== 'done')) return { status: 'dropped' };
    if (goal.status === 'done') return { status: 'done', words: '', checked: null };
    if (goal.status === 'pending') goal = await this.goals.begin(order, goal);
    else if (previous) {
      // The last attempt may have done the work, and been cut off before it could say so.
      const { checked, missing } = await this.goals.check(order, goal);
      if (checked && missing.length === 0) return { status: 'done', words: '', checked };
    }
    if (goal.status !== 'active') await this.goals.mark(order, 'active');

    const { agent, companion } = this.settings.current;
    const steps =
      previous && (await this.db.runStep.findMany({ where: { runId: previous.id }, orderBy: { index: 'asc' } }));
    const recap = steps && recapOf(steps.map(({ step }) => step as Step));

    const toolbox = gameToolbox(tools.context.tools);
    const conversation = await this.models.start('game-brain', {
      system: GAME_SYSTEM_PROMPT,
      tools: toolbox.offered,
      prompt: orderMessage(order, goal, stateText(await tools.call('get_self')), recap),
      maxTokens: agent['max-tokens'],
      oneCallATurn: true,
    });
    return new Attempt({
      conversation,
      toolbox,
      calls: this.calls,
      tools,
      monitor,
      limits: { steps: companion['max-steps'], tokens: agent['max-total-tokens'] },
      onSlow: (notice) =>
        inBackground('say that the model is slow', this.chat.note(recipientOf(order), 'gray', notice)),
      goal: () => this.goals.get(order),
      check: (current) => this.goals.check(order, current),
    }).run();
  }

  /** The default goal is made when it is first taken up, and again if it was given up or the world is another. */
  private async goalFor(order: Order, tools: RunTools): Promise<Goal | undefined> {
    const goal = await this.goals.get(order);
    if (order.rank !== RANK.default || (goal && (goal.status === 'done' || !isFinished(goal)))) return goal;
    const { result, error } = await tools.step(0, 'goal_add', { title: order.title, priority: 0 });
    if (error) throw new Failure(error.code, error.message);
    order.goalId = result?.id as number;
    await this.orders.update(order, { goalId: order.goalId });
    return this.goals.get(order);
  }

  /** Decides what a failure means for the order, and returns it for the run to end with. */
  private async handleFailure({ run, order }: OrderRun, failure: Failure): Promise<Failure> {
    // A service is down. The order stays as it is, and is taken up again.
    if (failure.code === 'unavailable') return failure;
    const isOutOfRoom = OUT_OF_ROOM.includes(failure.code);
    if (isOutOfRoom && !order.startedOver) {
      await this.orders.update(order, { startedOver: true, waiting: true });
      return failure;
    }
    const cause = await this.texts.expand(run.id, plainWording(failure.message));
    const why = isOutOfRoom ? `The bot gave up after two attempts. ${cause}` : cause;
    // What a provider said is no fact about the world, so it is not stored with the goal.
    const isOwnFault = isOutOfRoom || failure.code === 'no_progress';
    if (await this.orders.end(order, isOwnFault ? 'failed' : 'blocked', isOwnFault ? why : undefined))
      await this.chat.note(recipientOf(order), 'red', verdictOn(order, false, why));
    return failure;
  }

  private async conclude({ run, order }: OrderRun, outcome: Outcome): Promise<string> {
    const recipient = recipientOf(order);
    if (outcome.status === 'dropped') {
      if (await this.orders.end(order, 'dropped', 'It was stopped.'))
        await this.chat.note(recipient, 'gray', `Stopped: ${order.title}`);
      throw new Failure('stopped', 'The task was stopped. What the bot had done stays done.');
    }
    const isDone = outcome.status === 'done';
    const account = isDone
      ? outcome.checked
        ? `Checked: ${outcome.checked}.`
        : 'This was not checked against the world.'
      : outcome.why;
    const verdict = verdictOn(order, isDone, account);
    const words = plainWording(outcome.words);
    const stored = await this.texts.expand(run.id, isDone ? account : `${words} ${account}`.trim());
    if (await this.orders.end(order, outcome.status, stored)) {
      if (isDone || order.player !== null) await this.chat.say(recipient, run.id, words);
      await this.chat.note(recipient, isDone ? 'green' : 'red', await this.texts.expand(run.id, verdict));
    }
    if (!isDone) throw new Failure('goal_not_met', `${verdict} ${words}`.trim());
    return `${words} ${verdict}`.trim();
  }
}
