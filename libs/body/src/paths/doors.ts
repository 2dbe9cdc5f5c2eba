import type { Body } from '../body/body.ts';
import { above, distance, type Point } from '../geometry/point.ts';
import { rightClick } from '../hands/placing.ts';
import type { Cell } from '../terrain/cell.ts';
import type { Task } from '../timing/task.ts';

/** Whether a door's panel lies across the line between the middles of two blocks side by side. */
function blocksTheWay({ door, shapes }: Cell, at: Point, from: Point, to: Point): boolean {
  const [along, across, axis] = from.x === to.x ? ([2, 0, 'z'] as const) : ([0, 2, 'x'] as const);
  const [low, high] = [
    Math.min(from[axis], to[axis]) + 0.5 - at[axis],
    Math.max(from[axis], to[axis]) + 0.5 - at[axis],
  ];
  const edge = (shape: readonly number[], index: number): number => shape[index] ?? 0;
  return (
    door &&
    shapes.some(
      (shape) =>
        edge(shape, across) < 0.5 &&
        edge(shape, across + 3) > 0.5 &&
        edge(shape, along + 3) > low &&
        edge(shape, along) < high,
    )
  );
}

/** Opens the doors in a walk's way, and shuts them behind it. */
export class Doors {
  private opened: Point[] = [];

  constructor(private readonly body: Body) {}

  /** False if a door did not move. */
  async open(task: Task, from: Point, to: Point): Promise<boolean> {
    for (const at of [from, to, above(to)]) {
      const before = this.body.terrain.at(at);
      if (!blocksTheWay(before, at, from, to)) continue;
      this.body.rest();
      rightClick(this.body, at);
      const half = before.properties.half === undefined ? at : above(at, before.properties.half === 'lower' ? 1 : -1);
      const hasMoved = (part: Point): boolean => this.body.terrain.at(part).properties.open !== before.properties.open;
      if (!(await task.until(() => hasMoved(at) && hasMoved(half), 1_500))) return false;
      if (before.properties.open !== true) this.opened.push(at);
    }
    return true;
  }

  shutBehind(): void {
    const { position, terrain } = this.body;
    const passed = this.opened.filter((at) => distance(position, { ...at, x: at.x + 0.5, z: at.z + 0.5 }) > 1.4);
    this.opened = this.opened.filter((at) => !passed.includes(at));
    for (const at of passed) if (terrain.at(at).properties.open === true) rightClick(this.body, at);
  }
}
