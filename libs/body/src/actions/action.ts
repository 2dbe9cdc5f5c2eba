import { Failure } from '@lodewright/contracts';
import type { ToolDefinition, ToolInput, ToolOutput } from '@lodewright/tools';
import type { Body } from '../body/body.ts';
import { blockOf, distance, type Point, textOf } from '../geometry/point.ts';
import { requireDimension } from '../jobs/travel.ts';
import { UNKNOWN } from '../terrain/cell.ts';
import type { Task } from '../timing/task.ts';

/** A short piece of work. Like a job, it checks its input and returns the attempt, which a reflex may interrupt. */
export type Action<Input, Output> = (body: Body, input: Input) => (task: Task) => Promise<Output>;

export type ToolAction<Tool extends ToolDefinition> = Action<ToolInput<Tool>, ToolOutput<Tool>>;

const MAX_DISTANCE = 48;

/** The block that an action names, if it is near enough to walk to. */
export function targetOf(body: Body, input: Point & { dimension?: string }): Point {
  requireDimension({ body }, input.dimension);
  const at = blockOf(input);
  const gap = Math.round(distance(at, body.position));
  if (gap > MAX_DISTANCE)
    throw new Failure(
      'too_far',
      `${textOf(at)} is ${gap} blocks from the bot, and the most is ${MAX_DISTANCE}. Use travel_to first.`,
    );
  if (body.terrain.at(at) === UNKNOWN)
    throw new Failure('not_in_view', `${textOf(at)} is outside the world, or not loaded yet. Check y, or try again.`);
  return at;
}
