import { type BlockState, boxHolds, holdsFluid, isAir, isMade, type Point, printPoint } from '@lodewright/minecraft';
import { type ChangePreview, sidesOf, step } from './change-preview.ts';
import { isOpen } from './change.ts';

/** How far from a made block its building is taken to reach. */
const NEAR = 3;
const ROOF_HEIGHT = 6;
const FLOW_REACH = 7;
const MAX_FLOODED = 20_000;
/** The blocks of the land that people also build walls of. */
const WALL = /stone$|:(granite|diorite|andesite|deepslate|tuff|calcite|obsidian|snow_block)$|terracotta$|_log$/;

/** A made block, by which somebody's work was told. */
export interface MadeBlock {
  at: Point;
  id: string;
}

export interface Damage extends MadeBlock {
  how: 'overwrite' | 'break into' | 'fill a room of' | 'flood' | 'come too near';
}

/**
 * Where a change would harm what people built, the plainest cases first. `isOwn` tells the caller's own blocks. With
 * `keepsAway`, it is enough to come near.
 */
export function* damageTo(
  preview: ChangePreview,
  isOwn: (made: MadeBlock) => boolean,
  keepsAway: boolean,
): Generator<Damage> {
  const { seen } = preview;
  const isMadeCell = [false, ...seen.palette.map(({ id, properties }) => isMade(id, properties))];
  const madeBlocks: MadeBlock[] = [];
  seen.cells.forEach((cell, index) => {
    const made = isMadeCell[cell] && { at: seen.pointOf(index), id: seen.palette[cell - 1]?.id ?? '' };
    if (made && !isOwn(made)) madeBlocks.push(made);
  });
  if (madeBlocks.length === 0) return;
  const isChanged = (point: Point): boolean => {
    const [old, next] = [preview.before(point), preview.set(point)];
    return next !== undefined && old !== undefined && old.id !== next.id && !(isAir(old) && isAir(next));
  };

  for (const made of madeBlocks) {
    const below = step(made.at, 0, -1, 0);
    const losesFooting = isOpen(preview.before(made.at) as BlockState) && isChanged(below);
    if (isChanged(made.at) || losesFooting) yield { ...made, how: 'overwrite' };
  }
  const looked = new Uint8Array(seen.cells.length);
  for (const made of madeBlocks)
    for (const point of around(made.at)) {
      if (!boxHolds(preview.change.box, point) || looked[seen.indexOf(point)]) continue;
      looked[seen.indexOf(point)] = 1;
      const old = isChanged(point) ? preview.before(point) : undefined;
      if (!old || isOwn({ at: point, id: old.id })) continue;
      if (keepsAway) yield { ...made, how: 'come too near' };
      else if (WALL.test(old.id) && standsFree(preview, point))
        yield preview.change.isRestored ? { at: point, id: old.id, how: 'overwrite' } : { ...made, how: 'break into' };
      else if (
        isAir(old) &&
        !preview.change.isRestored &&
        isIndoors(preview, point, isOwn) &&
        !isOpen(preview.set(point) ?? old)
      )
        yield { ...made, how: 'fill a room of' };
    }
  const byPlace = new Map(madeBlocks.map((made) => [printPoint(made.at), made]));
  for (const point of flood(preview)) {
    const made = byPlace.get(printPoint(point));
    if (made) yield { ...made, how: 'flood' };
  }
}

function* around(middle: Point): Generator<Point> {
  for (let y = -NEAR; y <= NEAR; y++)
    for (let z = -NEAR; z <= NEAR; z++) for (let x = -NEAR; x <= NEAR; x++) yield step(middle, x, y, z);
}

const isEmpty = (preview: ChangePreview, point: Point): boolean => {
  const state = preview.before(point);
  return state !== undefined && isOpen(state);
};

/** A wall or a roof has room on both sides, as the ground has not. */
function standsFree(preview: ChangePreview, point: Point): boolean {
  const ways: [number, number, number][] = [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ];
  return ways.some(([x, y, z]) => isEmpty(preview, step(point, x, y, z)) && isEmpty(preview, step(point, -x, -y, -z)));
}

function isIndoors(preview: ChangePreview, point: Point, isOwn: (made: MadeBlock) => boolean): boolean {
  for (let up = 1; up <= ROOF_HEIGHT; up++) {
    const at = step(point, 0, up, 0);
    const state = preview.before(at);
    if (state && !isOpen(state)) return !state.id.endsWith('_leaves') && !isOwn({ at, id: state.id });
  }
  return false;
}

/** The cells that the change's water would wash out, and those that its lava would touch. */
function* flood(preview: ChangePreview): Generator<Point> {
  const { min, max } = preview.change.box;
  const queue: { at: Point; left: number; isLava: boolean }[] = [];
  for (let y = min.y; y <= max.y && preview.change.leaks; y++)
    for (let z = min.z; z <= max.z; z++)
      for (let x = min.x; x <= max.x; x++) {
        const state = preview.set({ x, y, z });
        if (state && holdsFluid(state))
          queue.push({ at: { x, y, z }, left: FLOW_REACH, isLava: state.id.endsWith(':lava') });
      }
  const takes = (point: Point): boolean => {
    const state = preview.after(point);
    return (
      state !== undefined &&
      isOpen(state) &&
      !holdsFluid(state) &&
      !/_(door|trapdoor|gate|sign)$|:ladder$/.test(state.id)
    );
  };
  const reached = new Set<string>();
  for (const { at, left, isLava } of queue) {
    const below = step(at, 0, -1, 0);
    if (isLava) yield* [below, step(at, 0, 1, 0), ...sidesOf(at)];
    for (const next of takes(below) ? [below] : left > 0 ? sidesOf(at).filter(takes) : []) {
      if (reached.has(printPoint(next)) || reached.add(printPoint(next)).size > MAX_FLOODED) continue;
      yield next;
      queue.push({ at: next, left: next === below ? FLOW_REACH : left - 1, isLava });
    }
  }
}
