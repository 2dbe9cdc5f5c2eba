import { type BlockState, boxHolds, isAir, type Point, printPoint } from '@lodewright/minecraft';
import { grow } from '../commands/pieces.ts';
import { type ChangePreview, sidesOf, step } from './change-preview.ts';
import { isOpen } from './change.ts';

/** Whoever has this much room is not shut in. */
const MAX_ROOM = 4_000;
const SAFE_FALL = 3;

/** What a change would do to somebody whose body takes up these cells, the lowest first. */
export function fateOf(preview: ChangePreview, body: [Point, ...Point[]]): 'bury' | 'drop' | 'shut in' | undefined {
  const [feet] = body;
  const isWalled = (point: Point): boolean => {
    const state = preview.set(point);
    return state !== undefined && !isOpen(state);
  };
  const head = body.at(-1) ?? feet;
  if (body.some(isWalled) || preview.set(head)?.id === 'minecraft:water') return 'bury';
  // What was not seen is taken for ground below the feet, and for air from there up.
  const isFree = (look: (point: Point) => BlockState | undefined) => (point: Point) => {
    const state = look(point);
    return state ? isOpen(state) : point.y >= feet.y;
  };
  const [before, after] = [isFree((point) => preview.before(point)), isFree((point) => preview.after(point))];
  const below = Array.from({ length: SAFE_FALL + 1 }, (_, depth) => step(feet, 0, -1 - depth, 0));
  const ground = step(feet, 0, -1, 0);
  const isClear = (point: Point): boolean => isAir(preview.after(point) ?? { id: '', properties: {} });
  const landing = below.find((point) => !isClear(point));
  if (!before(ground) && preview.set(ground) && (!landing || preview.after(landing)?.id === 'minecraft:lava'))
    return 'drop';
  return !canLeave(preview, feet, after) && canLeave(preview, feet, before) ? 'shut in' : undefined;
}

/** On foot: through doors, up single steps and ladders, and down anything. */
function canLeave(preview: ChangePreview, start: Point, isFree: (point: Point) => boolean): boolean {
  const bounds = grow(preview.change.box, 1, 512);
  const fits = (point: Point): boolean => isFree(point) && isFree(step(point, 0, 1, 0));
  const seen = new Set([printPoint(start)]);
  const queue = [start];
  for (const at of queue) {
    if (!boxHolds(bounds, at) || seen.size > MAX_ROOM) return true;
    const [above, below] = [step(at, 0, 1, 0), step(at, 0, -1, 0)];
    const climbs = /:(ladder|vine|scaffolding|water)$/.test(preview.after(at)?.id ?? '');
    const isFalling = isFree(below) && !climbs;
    const moves = isFalling
      ? [below]
      : [...sidesOf(at), below, ...(climbs ? [above] : []), ...(fits(above) ? sidesOf(above) : [])];
    for (const next of moves.filter((point) => fits(point) && !seen.has(printPoint(point)))) {
      seen.add(printPoint(next));
      queue.push(next);
    }
  }
  return false;
}
