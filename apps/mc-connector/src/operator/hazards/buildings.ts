import { type BlockState, boxHolds, holdsFluid, isAir, isMade, type Point, printPoint } from '@lodewright/minecraft';
import { isOpen } from './change.ts';
import { type Scene, sidesOf, step } from './change-preview.ts';

/** How far from a made block its building is taken to reach. */
const NEAR = 3;
const ROOF_HEIGHT = 6;
const FLOW_REACH = 7;
const MAX_FLOODED = 20_000;
/** The blocks of the land that people also build walls of. */
const WALL = /stone$|:(granite|diorite|andesite|deepslate|tuff|calcite|obsidian|snow_block)$|terracotta$|_log$/;

/** A made block, by which somebody's work was told. */
export interface Witness {
  at: Point;
  id: string;
}

export interface Damage extends Witness {
  how: 'overwrite' | 'break into' | 'fill a room of' | 'flood' | 'come too near';
}

/**
 * Where a change would harm what people built, the plainest cases first. `isOwn` tells the caller's own blocks. With
 * `keepsAway`, it is enough to come near.
 */
export function* damageTo(scene: Scene, isOwn: (witness: Witness) => boolean, keepsAway: boolean): Generator<Damage> {
  const { seen } = scene;
  const isMadeCell = [false, ...seen.palette.map(({ id, properties }) => isMade(id, properties))];
  const witnesses: Witness[] = [];
  seen.cells.forEach((cell, index) => {
    const witness = isMadeCell[cell] && { at: seen.pointOf(index), id: seen.palette[cell - 1]?.id ?? '' };
    if (witness && !isOwn(witness)) witnesses.push(witness);
  });
  if (witnesses.length === 0) return;
  const isChanged = (point: Point): boolean => {
    const [old, next] = [scene.before(point), scene.set(point)];
    return next !== undefined && old !== undefined && old.id !== next.id && !(isAir(old) && isAir(next));
  };

  for (const witness of witnesses) {
    const below = step(witness.at, 0, -1, 0);
    const losesFooting = isOpen(scene.before(witness.at) as BlockState) && isChanged(below);
    if (isChanged(witness.at) || losesFooting) yield { ...witness, how: 'overwrite' };
  }
  const looked = new Uint8Array(seen.cells.length);
  for (const witness of witnesses)
    for (const point of around(witness.at)) {
      if (!boxHolds(scene.change.box, point) || looked[seen.indexOf(point)]) continue;
      looked[seen.indexOf(point)] = 1;
      const old = isChanged(point) ? scene.before(point) : undefined;
      if (!old || isOwn({ at: point, id: old.id })) continue;
      if (keepsAway) yield { ...witness, how: 'come too near' };
      else if (WALL.test(old.id) && standsFree(scene, point)) yield { ...witness, how: 'break into' };
      else if (isAir(old) && isIndoors(scene, point, isOwn) && !isOpen(scene.set(point) ?? old))
        yield { ...witness, how: 'fill a room of' };
    }
  const byPlace = new Map(witnesses.map((witness) => [printPoint(witness.at), witness]));
  for (const point of flood(scene)) {
    const witness = byPlace.get(printPoint(point));
    if (witness) yield { ...witness, how: 'flood' };
  }
}

function* around(middle: Point): Generator<Point> {
  for (let y = -NEAR; y <= NEAR; y++)
    for (let z = -NEAR; z <= NEAR; z++) for (let x = -NEAR; x <= NEAR; x++) yield step(middle, x, y, z);
}

const isEmpty = (scene: Scene, point: Point): boolean => {
  const state = scene.before(point);
  return state !== undefined && isOpen(state);
};

/** A wall or a roof has room on both sides, as the ground has not. */
function standsFree(scene: Scene, point: Point): boolean {
  const ways: [number, number, number][] = [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ];
  return ways.some(([x, y, z]) => isEmpty(scene, step(point, x, y, z)) && isEmpty(scene, step(point, -x, -y, -z)));
}

function isIndoors(scene: Scene, point: Point, isOwn: (witness: Witness) => boolean): boolean {
  for (let up = 1; up <= ROOF_HEIGHT; up++) {
    const at = step(point, 0, up, 0);
    const state = scene.before(at);
    if (state && !isOpen(state)) return !state.id.endsWith('_leaves') && !isOwn({ at, id: state.id });
  }
  return false;
}

/** The cells that the change's water would wash out, and those that its lava would touch. */
function* flood(scene: Scene): Generator<Point> {
  const { min, max } = scene.change.box;
  const queue: { at: Point; left: number; isLava: boolean }[] = [];
  for (let y = min.y; y <= max.y && scene.change.leaks; y++)
    for (let z = min.z; z <= max.z; z++)
      for (let x = min.x; x <= max.x; x++) {
        const state = scene.set({ x, y, z });
        if (state && holdsFluid(state))
          queue.push({ at: { x, y, z }, left: FLOW_REACH, isLava: state.id.endsWith(':lava') });
      }
  const takes = (point: Point): boolean => {
    const state = scene.after(point);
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
