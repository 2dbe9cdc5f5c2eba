import { addGoal, changeGoal, Failure, getGoal, type Goal, listGoals } from '@lodewright/contracts';
import { SettingsStore, Tool } from '@lodewright/service';
import { type Caller, goalAdd, goalList, goalUpdate, type ToolInput, type ToolOutput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { readingOf } from '../memories/trust.ts';
import { Worlds } from '../memories/worlds.ts';
import { describeCondition, judge, playersIn } from './conditions.ts';

export function showGoal(goal: Goal, caller: Caller): ToolOutput<typeof goalAdd> {
  const { id, parent, status, priority, outcome, doneWhen } = goal;
  const read = readingOf(goal, caller);
  const when =
    typeof doneWhen === 'string' ? `${read(doneWhen)} (unchecked)` : doneWhen && describeCondition(doneWhen, read);
  return { id, parent, status, priority, title: read(goal.title), outcome: outcome && read(outcome), doneWhen: when };
}

/** Checking a condition tells what a player carries and where they are, so the companion checks only its own player. */
function withinRights<Fields extends { doneWhen?: Goal['doneWhen'] }>(fields: Fields, { principal }: Caller): Fields {
  const { doneWhen } = fields;
  const servesPlayer = principal.role === 'companion' && principal.id.startsWith('player:');
  if (!servesPlayer || !doneWhen || typeof doneWhen === 'string') return fields;
  const isOwn = playersIn(doneWhen).every((name) => name.toLowerCase() === principal.name.toLowerCase());
  return isOwn ? fields : { ...fields, doneWhen: describeCondition(doneWhen, (text) => text) };
}

const noteOn = (unchecked: string[]): string | undefined =>
  unchecked.length > 0 ? `This cannot be checked: ${unchecked.join('; ')}.` : undefined;

@Injectable()
export class GoalTools {
  constructor(
    private readonly settings: SettingsStore,
    private readonly worlds: Worlds,
  ) {}

  @Tool(goalAdd)
  async add(input: ToolInput<typeof goalAdd>, caller: Caller): Promise<ToolOutput<typeof goalAdd>> {
    const { ask, writer } = await this.worlds.of(caller);
    const goal = await ask(addGoal, {
      writer,
      fields: { parent: null, doneWhen: null, ...withinRights(input, caller) },
    });
    const { doneWhen } = goal;
    const isBotAlone = this.settings.current.servers[caller.serverId]?.rcon.enabled === false;
    if (!isBotAlone || !doneWhen || typeof doneWhen === 'string') return showGoal(goal, caller);
    // The goal is stored, so a game that is away must not fail the call.
    const found = await judge(doneWhen, ask, readingOf(goal, caller)).catch(() => undefined);
    return { ...showGoal(goal, caller), note: noteOn(found?.unchecked ?? []) };
  }

  @Tool(goalUpdate)
  async update({ id, ...given }: ToolInput<typeof goalUpdate>, caller: Caller): Promise<ToolOutput<typeof goalUpdate>> {
    const { ask, writer, worldId } = await this.worlds.of(caller);
    const changes = withinRights(given, caller);
    if (changes.status !== 'done') return showGoal(await ask(changeGoal, { writer, id, changes }), caller);

    const goal = await ask(getGoal, { worldId, id });
    const condition = typeof goal.doneWhen === 'string' ? null : goal.doneWhen;
    // It may have closed by itself, and what it asked for been used since.
    const { missing = [], unchecked = [] } =
      condition && goal.status !== 'done' ? await judge(condition, ask, readingOf(goal, caller)) : {};
    if (missing.length > 0) {
      throw new Failure('goal_not_met', `The goal stays ${goal.status}. Still missing: ${missing.join('; ')}.`);
    }
    const done = await ask(changeGoal, { writer, id, changes, revision: goal.revision }).catch(
      async (error: Failure) => {
        if (error.code !== 'busy' || (await ask(getGoal, { worldId, id })).status !== 'done') throw error;
        return ask(changeGoal, { writer, id, changes });
      },
    );
    const note = noteOn(unchecked);
    return { ...showGoal(done, caller), check: condition && !note ? 'passed' : 'unchecked', note };
  }

  @Tool(goalList)
  async list(input: ToolInput<typeof goalList>, caller: Caller): Promise<ToolOutput<typeof goalList>> {
    const { ask, worldId } = await this.worlds.of(caller);
    const { goals, total, path } = await ask(listGoals, { worldId, ...input, limit: 50 });
    return {
      goals: goals.map(({ goal, depth }) => ({ ...showGoal(goal, caller), depth })),
      total,
      nextGoal: path.at(-1)?.id ?? null,
    };
  }
}
