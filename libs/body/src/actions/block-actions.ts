import { Failure } from '@lodewright/contracts';
import { addPoints } from '@lodewright/minecraft';
import type * as tools from '@lodewright/tools';
import type { Body } from '../body/body.ts';
import { fullId, nameOf } from '../client/ids.ts';
import { listed } from '../client/items.ts';
import { askToOpen, useContainer } from '../crafting/containers.ts';
import { above, FACES, middleOf, type Point, textOf } from '../geometry/point.ts';
import { dig, requireMayDig } from '../hands/digging.ts';
import { belongings, carried, changeSince, emptyHand, hold, requireItem } from '../hands/inventory.ts';
import { placeHeld, rightClick } from '../hands/placing.ts';
import { closeWindow } from '../hands/windows.ts';
import { toReach } from '../paths/goals.ts';
import { settle } from '../paths/step-execution.ts';
import { walk } from '../paths/walk.ts';
import { CONTAINER } from '../senses/survey.ts';
import { freeBed, isNight, lieDown, stayInBed } from '../skills/beds.ts';
import { fetchDrops } from '../skills/drops.ts';
import type { Cell } from '../terrain/cell.ts';
import { holdsBackLava } from '../terrain/dig-safety.ts';
import type { Task } from '../timing/task.ts';
import { targetOf, type ToolAction } from './action.ts';

const REACTION_MS = 700;
/** What anybody may have the bot use on settled land. A gate would let animals out. */
const FOR_VISITORS = /_(door|button)$|^(lever|bell)$/;

export const digBlock: ToolAction<typeof tools.digBlock> = (body, input) => {
  const at = targetOf(body, input);
  const [cell, before] = [body.terrain.at(at), belongings(body)];
  requireMayDig(body, at);
  body.land.requireMayWorkAt([at]);
  if (/^(\w*air|water|lava)$/.test(cell.name))
    throw new Failure('nothing_there', `There is only ${cell.name} at ${textOf(at)}. find_blocks gives positions.`);
  if (holdsBackLava(body.terrain, at))
    throw new Failure('too_dangerous', `The ${cell.name} at ${textOf(at)} holds back lava, so the bot leaves it.`);
  const isSafeSpot = ({ x, y, z }: Point): boolean =>
    x !== at.x || z !== at.z || y !== at.y + 1 || body.terrain.at(above(at, -1)).floor;
  const isThere = (): boolean => body.terrain.at(at).name === cell.name;
  return async (task) => {
    if (CONTAINER.test(body.terrain.at(at).name)) await askToOpen(body, task, at);
    await walk(body, task, toReach(at, undefined, isSafeSpot), { until: () => !isThere() });
    if (isThere()) await dig(body, task, at);
    await fetchDrops(body, task, at).catch(
      (error: unknown) =>
        (error instanceof Failure && error.code === 'inventory_full') || Promise.reject(error as Error),
    );
    return { dug: fullId(cell.name), ...changeSince(body, before) };
  };
};

/** Walks to where a block can be placed with the bot out of its way. */
export async function standClearOf(body: Body, task: Task, at: Point): Promise<void> {
  const isClear = ({ x, y, z }: Point): boolean => x !== at.x || z !== at.z || y > at.y + 1 || y < at.y - 1;
  await walk(body, task, toReach(at, undefined, isClear));
  await settle(body, task, body.feet);
}

export const placeBlock: ToolAction<typeof tools.placeBlock> = (body, input) => {
  const at = targetOf(body, input);
  const name = nameOf(body.bot, 'item', input.block);
  const [cell, before] = [body.terrain.at(at), belongings(body)];
  if (!cell.replaceable) throw new Failure('occupied', `There is ${cell.name} at ${textOf(at)} already. Dig it first.`);
  body.land.requireMayWorkAt([at]);
  requireItem(body, name);
  return async (task) => {
    if (body.terrain.at(at).replaceable) {
      await standClearOf(body, task, at);
      await hold(body, task, name);
      await placeHeld(body, task, at, { purpose: 'request' });
    }
    await task.until(() => carried(body, name) < (before[name] ?? 0), 250);
    return { placed: fullId(body.terrain.at(at).name), ...changeSince(body, before) };
  };
};

function stateText({ name, properties }: Cell): string {
  const pairs = Object.entries(properties).map(([key, value]) => `${key}=${String(value)}`);
  return pairs.length > 0 ? `${name}[${pairs.join(',')}]` : name;
}

function requireNoBlast(body: Body, name: string): void {
  const isBed = name.endsWith('_bed') && body.dimension !== 'minecraft:overworld';
  if (isBed || name === 'respawn_anchor')
    throw new Failure('too_dangerous', `A ${name} can explode here, so the bot leaves it.`);
}

export const useBlock: ToolAction<typeof tools.useBlock> = (body, input) => {
  const at = targetOf(body, input);
  const item = input.item && nameOf(body.bot, 'item', input.item);
  const belonged = belongings(body);
  const isHarmless = !item && FOR_VISITORS.test(body.terrain.at(at).name);
  // A block, a fire or a bucket's fluid lands beside the block that it is used on.
  body.land.requireMayWorkAt(isHarmless ? [] : [at], item ? FACES.map((side) => addPoints(at, side)) : [at]);
  if (item) requireItem(body, item);
  requireNoBlast(body, body.terrain.at(at).name);
  return async (task) => {
    await walk(body, task, toReach(at));
    await (item ? hold(body, task, item) : emptyHand(body, task));
    const before = body.terrain.at(at);
    body.face(middleOf(at));
    rightClick(body, at);
    await task.until(() => body.terrain.at(at) !== before || Boolean(body.bot.currentWindow), REACTION_MS);
    const [after, openedWindow] = [body.terrain.at(at), Boolean(body.bot.currentWindow)];
    if (openedWindow) closeWindow(body);
    if (body.bot.isSleeping) await body.bot.wake();
    return {
      before: stateText(before),
      after: stateText(after),
      changed: after !== before,
      openedWindow,
      ...changeSince(body, belonged),
    };
  };
};

export const viewContainer: ToolAction<typeof tools.viewContainer> = (body, input) => {
  const at = targetOf(body, input);
  return async (task) => {
    const { block, contents, shared } = await useContainer(body, task, at, { share: input.share });
    return { block: fullId(block), contents: listed(contents), shared };
  };
};

export const containerTransfer: ToolAction<typeof tools.containerTransfer> = (body, input) => {
  const at = targetOf(body, input);
  const name = nameOf(body.bot, 'item', input.item);
  const { direction, count = Infinity } = input;
  if (direction === 'deposit') requireItem(body, name);
  const had = carried(body, name);
  const moved = (): number => Math.max(0, (carried(body, name) - had) * (direction === 'deposit' ? -1 : 1));
  return async (task) => {
    const transfer = { direction, name, count: Math.min(count, direction === 'deposit' ? had : count) - moved() };
    const { contents } = await useContainer(body, task, at, { transfer });
    if (moved() > 0) return { moved: moved(), contents: listed(contents) };
    if (direction === 'deposit')
      throw new Failure('container_full', `The container has no room for ${name}. Choose another.`);
    throw contents[name]
      ? new Failure('inventory_full', "The bot's inventory is full. Have it put things in a chest, or toss some.")
      : new Failure('missing_item', `The container holds no ${name}. view_container shows what it has.`);
  };
};

export const sleep: ToolAction<typeof tools.sleep> = (body) => async (task) => {
  const { bot } = body;
  const bed = freeBed(body, 48);
  if (!bed) throw new Failure('not_in_view', 'No free bed is within 48 blocks of the bot. Have it place one.');
  requireNoBlast(body, bed.name);
  if (!isNight(body) && bot.thunderState === 0)
    throw new Failure('not_night', `The time is ${bot.time.timeOfDay}, and beds work from 12542. Wait for night.`);
  await lieDown(body, task, bed);
  await stayInBed(body, task);
  const nightPassed = await task.until(() => !isNight(body), 1_200);
  return { bed: { x: bed.x, y: bed.y, z: bed.z }, nightPassed, timeOfDay: bot.time.timeOfDay };
};
