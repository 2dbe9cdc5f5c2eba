import { Failure, type Goal, plainWording, type Step } from '@lodewright/contracts';
import { Bus, SettingsStore, toFailure } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { Database } from '../../../database/database.ts';
import { Contexts } from '../../../door/contexts/contexts.ts';
import { Door } from '../../../door/door.ts';
import { HiddenTexts } from '../../../door/hidden-text/hidden-texts.ts';
import type { CompanionTask as Task, Run } from '../../../generated/client.ts';
import { startConversation } from '../../../models/providers.ts';
import { ModelCalls } from '../../../runs/model-calls.ts';
import type { RunJournal } from '../../../runs/run-reporter.ts';
import { RunTools } from '../../loop/run-tools.ts';
import { Speech } from '../orders/chat-sender.ts';
import { isFinished, TaskGoals } from '../orders/order-goals.ts';
import { hearerOf, RANK, Tasks, verdictOn } from '../orders/order-queue.ts';
import { Attempt, type Outcome } from './attempt.ts';
import { Safety } from './danger-monitor.ts';
import { GAME_SYSTEM_PROMPT, recapOf, taskMessage } from './prompt.ts';
import { stateText } from './state-text.ts';

/** A fresh start from a brief may get round these. */
const OUT_OF_ROOM = ['max_turns', 'context_full'];

interface Assignment {
  run: Run;
  task: Task;
  /** The attempt before this one. */
  previous: Run | null;
  journal: RunJournal;
  signal: AbortSignal;
}

/** One attempt at a task, and the true account of it for the player. */
@Injectable()
export class GameBrain {
  constructor(
    private readonly bus: Bus,
    private readonly calls: ModelCalls,
    private readonly contexts: Contexts,
    private readonly db: Database,
    private readonly door: Door,
    private readonly goals: TaskGoals,
    private readonly settings: SettingsStore,
    private readonly speech: Speech,
    private readonly tasks: Tasks,
    private readonly texts: HiddenTexts,
  ) {}

  /** The run is `done` only if the task is. */
  async run(assignment: Assignment): Promise<string> {
    const { run, task, journal, signal } = assignment;
    const context = await this.contexts.openFor(run);
    const safety = new Safety(this.bus, context, signal, (text) => this.speech.note(hearerOf(task), 'gray', text));
    let outcome: Outcome;
    try {
      outcome = await this.attempt(assignment, new RunTools(this.door, context, journal, signal), safety);
    } catch (error) {
      signal.throwIfAborted();
      const failure = toFailure(error);
      if (failure.code !== 'stopped') throw await this.setBack(assignment, failure);
      outcome = { status: 'dropped' };
    } finally {
      safety.close();
    }
    return this.conclude(assignment, outcome);
  }

  private async attempt({ task, previous }: Assignment, tools: RunTools, safety: Safety): Promise<Outcome> {
    await safety.begin();
    let goal = await this.goalFor(task, tools);
    if (!goal || (isFinished(goal) && goal.status !== 'done')) return { status: 'dropped' };
    if (goal.status === 'done') return { status: 'done', words: '', checked: null };
    if (goal.status === 'pending') goal = await this.goals.begin(task, goal);
    else if (previous) {
      // The last attempt may have done the work, and been cut off before it could say so.
      const { checked, missing } = await this.goals.check(task, goal);
      if (checked && missing.length === 0) return { status: 'done', words: '', checked };
    }
    if (goal.status !== 'active') await this.goals.mark(task, 'active');

    const { agent, companion, models } = this.settings.current;
    const steps =
      previous && (await this.db.runStep.findMany({ where: { runId: previous.id }, orderBy: { index: 'asc' } }));
    const recap = steps && recapOf(steps.map(({ step }) => step as Step));
    const model = models['game-brain'];
    const conversation = await startConversation(model, {
      system: GAME_SYSTEM_PROMPT,
      tools: tools.context.tools,
      prompt: taskMessage(task, goal, stateText(await tools.look('get_self')), recap),
      maxTokens: agent['max-tokens'],
      oneCallATurn: true,
    });
    return new Attempt({
      conversation,
      model,
      calls: this.calls,
      tools,
      safety,
      limits: { steps: companion['max-steps'], tokens: agent['max-total-tokens'] },
      goal: () => this.goals.get(task),
      check: (current) => this.goals.check(task, current),
    }).run();
  }

  /** The default goal is made when it is first taken up, and again if it was given up or the world is another. */
  private async goalFor(task: Task, tools: RunTools): Promise<Goal | undefined> {
    const goal = await this.goals.get(task);
    if (task.rank !== RANK.default || (goal && (goal.status === 'done' || !isFinished(goal)))) return goal;
    const { result, error } = await tools.step(0, 'goal_add', { title: task.title, priority: 0 });
    if (error) throw new Failure(error.code, error.message);
    task.goalId = result?.id as number;
    await this.tasks.update(task, { goalId: task.goalId });
    return this.goals.get(task);
  }

  /** Decides what a failure means for the task, and returns it for the run to end with. */
  private async setBack({ run, task }: Assignment, failure: Failure): Promise<Failure> {
    // A service is down. The task stays as it is, and is taken up again.
    if (failure.code === 'unavailable') return failure;
    const isOutOfRoom = OUT_OF_ROOM.includes(failure.code);
    if (isOutOfRoom && !task.startedOver) {
      await this.tasks.update(task, { startedOver: true, waiting: true });
      return failure;
    }
    const cause = await this.texts.expand(run.id, plainWording(failure.message));
    const why = isOutOfRoom ? `The bot gave up after two attempts. ${cause}` : cause;
    // What a provider said is no fact about the world, so it is not stored with the goal.
    const isOwnFault = isOutOfRoom || failure.code === 'no_progress';
    if (await this.tasks.end(task, isOwnFault ? 'failed' : 'blocked', isOwnFault ? why : undefined))
      await this.speech.note(hearerOf(task), 'red', verdictOn(task, false, why));
    return failure;
  }

  private async conclude({ run, task }: Assignment, outcome: Outcome): Promise<string> {
    const hearer = hearerOf(task);
    if (outcome.status === 'dropped') {
      if (await this.tasks.end(task, 'dropped', 'It was stopped.'))
        await this.speech.note(hearer, 'gray', `Stopped: ${task.title}`);
      throw new Failure('stopped', 'The task was stopped. What the bot had done stays done.');
    }
    const isDone = outcome.status === 'done';
    const account = isDone
      ? outcome.checked
        ? `Checked: ${outcome.checked}.`
        : 'This was not checked against the world.'
      : outcome.why;
    const verdict = verdictOn(task, isDone, account);
    const words = plainWording(outcome.words);
    if (
      await this.tasks.end(
        task,
        outcome.status,
        await this.texts.expand(run.id, isDone ? account : `${words} ${account}`.trim()),
      )
    ) {
      if (isDone || task.player !== null) await this.speech.say(hearer, run.id, words);
      await this.speech.note(hearer, isDone ? 'green' : 'red', await this.texts.expand(run.id, verdict));
    }
    if (!isDone) throw new Failure('goal_not_met', `${verdict} ${words}`.trim());
    return `${words} ${verdict}`.trim();
  }
}
