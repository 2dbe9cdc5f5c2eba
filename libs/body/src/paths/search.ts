import TinyQueue from 'tinyqueue';
import type { Point } from '../geometry/point.ts';
import type { Terrain } from '../terrain/cell.ts';
import { type MoveCosts, placesBlock, type Step, stepsFrom, WALK_TICKS } from './steps.ts';

export interface Goal {
  isReached(feet: Point): boolean;
  /** About how many blocks of walking are left. */
  estimate(feet: Point): number;
}

export interface Route {
  /** `segment`: it ends well on the way. `partial`: it ends as near as the search came. */
  kind: 'whole' | 'segment' | 'partial';
  steps: Step[];
  /** How many places the search looked at. */
  visited: number;
}

export interface Limits {
  maxVisited: number;
  /** Steps that have failed, by `stepKey`. */
  banned: ReadonlySet<string>;
}

/** A segment ends once it has come this many blocks nearer. */
const SEGMENT_BLOCKS = 40;
/** Of the 300 ticks of air. The rest is for the way back up. */
const MAX_DIVE_TICKS = 120;
/** After each such number of places the search weighs the estimate double. */
const PATIENCE = 1_500;
const YIELD_EVERY = 250;

interface Node {
  at: Point;
  step?: Step;
  parent?: Node;
  cost: number;
  estimate: number;
  rank: number;
  blocksLeft: number;
  submerged: number;
  closed: boolean;
}

export const stepKey = (from: Point, to: Point): string => `${from.x} ${from.y} ${from.z} ${to.x} ${to.y} ${to.z}`;

function stepsTo(node: Node): Step[] {
  const steps: Step[] = [];
  for (let at: Node | undefined = node; at?.step; at = at.parent) steps.push(at.step);
  return steps.reverse();
}

/**
 * A* whose estimate weighs more the longer it takes. So an easy way is near the best, and a tunnel through rock,
 * which costs far more than the estimate says, is still found. It yields often, for the caller to let physics run.
 */
export function* searchRoute(
  terrain: Terrain,
  start: Point,
  goal: Goal,
  costs: MoveCosts,
  limits: Limits,
): Generator<void, Route> {
  const keyOf = ({ x, y, z }: Point): number =>
    (((x - start.x) & 1023) << 20) | (((z - start.z) & 1023) << 10) | (y & 1023);
  const byRank = (a: Node, b: Node): number => a.rank - b.rank;
  const estimate = goal.estimate(start);
  const first: Node = {
    at: start,
    cost: 0,
    estimate,
    rank: 0,
    blocksLeft: costs.blocks,
    submerged: 0,
    closed: false,
  };
  const nodes = new Map([[keyOf(start), first]]);
  let open = new TinyQueue([first], byRank);
  let [weight, nearest, visited] = [1.25 * WALK_TICKS, first, 0];

  for (let node = open.pop(); node && visited < limits.maxVisited; node = open.pop()) {
    if (node.closed) continue;
    node.closed = true;
    if (goal.isReached(node.at)) return { kind: 'whole', steps: stepsTo(node), visited };
    if (node.submerged === 0 && node.estimate < nearest.estimate) nearest = node;
    if (nearest.estimate < estimate - SEGMENT_BLOCKS && nearest.estimate > SEGMENT_BLOCKS / 4) {
      return { kind: 'segment', steps: stepsTo(nearest), visited };
    }

    const onPlaced = placesBlock(node.step?.move);
    for (const step of stepsFrom(terrain, node.at, costs, onPlaced, node.blocksLeft)) {
      const [key, cost] = [keyOf(step), node.cost + step.cost];
      const known = nodes.get(key);
      if (known && (known.closed || known.cost <= cost)) continue;
      if (limits.banned.size > 0 && limits.banned.has(stepKey(node.at, step))) continue;
      const submerged = terrain.cell(step.x, step.y + 1, step.z).water ? node.submerged + 2 * WALK_TICKS : 0;
      // A bot that starts deep under water must still find its way up.
      if (submerged > MAX_DIVE_TICKS && step.move !== 'rise') continue;
      const blocksLeft = node.blocksLeft - (placesBlock(step.move) ? 1 : 0);
      const left = known?.estimate ?? goal.estimate(step);
      const next = {
        at: step,
        step,
        parent: node,
        cost,
        estimate: left,
        rank: cost + weight * left,
        blocksLeft,
        submerged,
        closed: false,
      };
      if (known) known.closed = true;
      nodes.set(key, next);
      open.push(next);
    }

    if (++visited % YIELD_EVERY === 0) yield;
    if (visited % PATIENCE === 0 && weight < 1_000) {
      weight *= 2;
      const waiting = open.data.filter(({ closed }) => !closed);
      for (const other of waiting) other.rank = other.cost + weight * other.estimate;
      open = new TinyQueue(waiting, byRank);
    }
  }
  return { kind: 'partial', steps: stepsTo(nearest), visited };
}
