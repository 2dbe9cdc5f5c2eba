import { type BlockState, type Box, boxAround, type Point, stringOf, tagAt } from '@lodewright/minecraft';
import { addCount, type ItemCounts, itemsHeldBy, surplusOf } from '@lodewright/world';
import { isEmpty, isNatural, MACHINES, SAPLING, TREE } from './nature.ts';
import { type SavedBox, stateAt } from './saved-box.ts';

/** How far from its sapling a tree reaches. */
const TREE_SIZE = { around: 8, above: 32, below: 6 };

export interface BlockChange {
  at: Point;
  /** Undefined where nothing stood, or stands. */
  broken?: BlockState;
  placed?: BlockState;
}

export interface Looted extends Point {
  type: string;
  taken: ItemCounts;
}

export interface Differences {
  changes: BlockChange[];
  /** Those that lost most come first. */
  containers: Looted[];
  /** What has left the box's containers, and not just moved between them. */
  taken: ItemCounts;
  bounds?: Box;
  /** The cells that one of the two does not have. */
  unknown: number;
}

export const totalOf = (counts: ReadonlyMap<string, number>): number => [...counts.values()].reduce((a, b) => a + b, 0);

function blockChanges(before: SavedBox, after: SavedBox): Pick<Differences, 'changes' | 'unknown'> {
  const verdicts = new Map<number, boolean>();
  const changes: BlockChange[] = [];
  let unknown = 0;
  before.blocks.cells.forEach((cell, index) => {
    const [old, now] = [stateAt(before, index), stateAt(after, index)];
    if (!old || !now) return void unknown++;
    const pair = cell * 65_536 + (after.blocks.cells[index] ?? 0);
    if (!verdicts.has(pair)) verdicts.set(pair, isNatural(old, now));
    if (verdicts.get(pair)) return;
    changes.push({
      at: before.blocks.pointOf(index),
      broken: isEmpty(old) ? undefined : old,
      placed: isEmpty(now) ? undefined : now,
    });
  });
  return { changes: withoutGrownTrees(changes), unknown };
}

function withoutGrownTrees(changes: BlockChange[]): BlockChange[] {
  const isTree = ({ placed }: BlockChange): boolean => TREE.test(placed?.id ?? '');
  const saplings = changes.filter((change) => SAPLING.test(change.broken?.id ?? '') && isTree(change));
  const isNear = ({ at }: BlockChange, { at: root }: BlockChange): boolean =>
    Math.max(Math.abs(at.x - root.x), Math.abs(at.z - root.z)) <= TREE_SIZE.around &&
    at.y <= root.y + TREE_SIZE.above &&
    at.y >= root.y - TREE_SIZE.below;
  const tookFreeRoom = ({ broken }: BlockChange): boolean =>
    !broken || SAPLING.test(broken.id) || /:(dirt|grass_block|mud|water)$/.test(broken.id);
  return changes.filter(
    (change) => !(isTree(change) && tookFreeRoom(change) && saplings.some((root) => isNear(change, root))),
  );
}

function looting(before: SavedBox, after: SavedBox): Pick<Differences, 'containers' | 'taken'> {
  const containers: Looted[] = [];
  const [had, has] = [new Map<string, number>(), new Map<string, number>()];
  for (const index of new Set([...before.blockEntities.keys(), ...after.blockEntities.keys()])) {
    if (!stateAt(before, index) || !stateAt(after, index)) continue;
    const [old, now] = [before.blockEntities.get(index)?.data, after.blockEntities.get(index)?.data];
    const type = stringOf(tagAt(old, 'id')) ?? '';
    const [oldItems, items] = [itemsHeldBy(old), itemsHeldBy(now)];
    // What has run into a machine has not left, but what a machine has less of is no loss.
    const isWorking = MACHINES.test(type) && stringOf(tagAt(now, 'id')) === type;
    for (const [id, count] of isWorking ? surplusOf(items, oldItems) : items) addCount(has, id, count);
    if (isWorking) continue;
    for (const [id, count] of oldItems) addCount(had, id, count);
    const taken = surplusOf(oldItems, items);
    if (taken.size > 0) containers.push({ ...before.blocks.pointOf(index), type, taken });
  }
  return { containers: containers.sort((a, b) => totalOf(b.taken) - totalOf(a.taken)), taken: surplusOf(had, has) };
}

/** What people have done to a box between two savings of it. */
export function differencesOf(before: SavedBox, after: SavedBox): Differences {
  const [blocks, items] = [blockChanges(before, after), looting(before, after)];
  let bounds: Box | undefined;
  for (const point of [...blocks.changes.map(({ at }) => at), ...items.containers])
    bounds = boxAround(bounds ?? { min: point, max: point }, { min: point, max: point });
  return { ...blocks, ...items, bounds };
}

/** By id, the commonest first. */
export function tally(
  changes: BlockChange[],
  side: 'broken' | 'placed',
): { block: string; count: number; first: Point }[] {
  const byId = new Map<string, { block: string; count: number; first: Point }>();
  for (const { at, [side]: state } of changes) {
    if (!state) continue;
    const row = byId.get(state.id) ?? { block: state.id, count: 0, first: at };
    byId.set(state.id, row);
    row.count++;
  }
  return [...byId.values()].sort((a, b) => b.count - a.count);
}
