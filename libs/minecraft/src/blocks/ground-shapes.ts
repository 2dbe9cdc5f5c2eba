import { BlueprintError } from './block-state.ts';
import type { Point } from './box.ts';
import { forEachIn, type GroundProbe, type Outline, pointsAlong, type ShapeKind } from './shape.ts';

const MAX_FOUNDATION_DEPTH = 64;
/** How far above and below its line a path looks for the ground. */
const PATH_REACH = 32;
const HEADROOM = 3;

function columnsUnder({ box, hollow }: Omit<Outline, 'surfaceAt'>): GroundProbe[] {
  const { min, max } = box;
  const probes: GroundProbe[] = [];
  forEachIn({ min, max: { ...max, y: min.y } }, ({ x, y, z }) => {
    if (!hollow || x === min.x || x === max.x || z === min.z || z === max.z)
      probes.push({ x, y: y - 1, z, depth: MAX_FOUNDATION_DEPTH, finds: 'footing' });
  });
  return probes;
}

/** Its box, and under that whatever it takes to reach the ground or the bed of a lake. */
export const foundation: ShapeKind = {
  probes: columnsUnder,
  draw(outline, put) {
    for (const probe of columnsUnder(outline)) {
      const ground = outline.surfaceAt(probe);
      if (!ground) throw new BlueprintError(`there is no ground within ${MAX_FOUNDATION_DEPTH} blocks under it`);
      for (let y = outline.box.max.y; y > ground.y; y--) put({ x: probe.x, y, z: probe.z });
    }
  },
};

/** The middle of the path. Each step shares a side with the one before. */
function routeOf({ from, to }: Pick<Outline, 'from' | 'to'>): GroundProbe[] {
  return pointsAlong({ ...from, y: 0 }, { ...to, y: 0 })
    .flatMap((point, index, all) => {
      const last = all[index - 1] ?? point;
      return last.x !== point.x && last.z !== point.z ? [{ ...point, z: last.z }, point] : [point];
    })
    .map(({ x, z }, index, { length }) => {
      const y = from.y + Math.round(((to.y - from.y) * index) / (length - 1 || 1));
      return { x, y: y + PATH_REACH, z, depth: 2 * PATH_REACH, finds: 'land' };
    });
}

/** Each of the path's columns, with the step of the route that it lies beside. */
function columnsOfPath(outline: Omit<Outline, 'surfaceAt'>): { probe: GroundProbe; step: number }[] {
  const across = outline.axis === 'x' ? 'z' : 'x';
  const columns = new Map<string, { probe: GroundProbe; step: number }>();
  const route = routeOf(outline);
  // The middle first, then outwards to each side in turn.
  for (let lane = 0; lane < outline.width; lane++)
    route.forEach((middle, step) => {
      const probe = { ...middle, [across]: middle[across] + (lane % 2 ? (lane + 1) / 2 : -lane / 2) };
      if (!columns.has(`${probe.x} ${probe.z}`)) columns.set(`${probe.x} ${probe.z}`, { probe, step });
    });
  return [...columns.values()];
}

/** Lies in the ground, and never rises or falls more than a block at a step. Water and gaps get a deck of planks. */
export const path: ShapeKind = {
  probes: (outline) => columnsOfPath(outline).map(({ probe }) => probe),
  draw(outline, put) {
    const { surfaceAt } = outline;
    const levels = routeOf(outline).map((probe) => {
      const surface = surfaceAt(probe);
      return surface ? surface.y + Number(surface.isWet) : probe.y - PATH_REACH;
    });
    for (const order of [[...levels.keys()], [...levels.keys()].reverse()])
      order.reduce((last, step) => ((levels[step] = Math.max(levels[step] ?? 0, (levels[last] ?? 0) - 1)), step));
    for (const { probe, step } of columnsOfPath(outline)) {
      const [surface, level] = [surfaceAt(probe), levels[step] ?? 0];
      const at = (y: number): Point => ({ x: probe.x, y, z: probe.z });
      const y = surface?.isWet ? Math.max(level, surface.y + 1) : level;
      const isBridge = !surface || surface.isWet || y - surface.y > HEADROOM;
      for (let under = (surface?.y ?? y) + 1; under < y && !isBridge; under++) put(at(under), 'earth');
      put(at(y), isBridge ? 'deck' : 'block');
      for (let up = 1; up <= HEADROOM; up++) put(at(y + up), 'air');
    }
  },
};
