import { Failure } from '@lodewright/contracts';
import { type Box, boxHolds } from '@lodewright/minecraft';
import type { Body } from '../body/body.ts';
import { above, distance, EYE_HEIGHT, middleOf, type Point, textOf } from '../geometry/point.ts';
import { dig } from '../hands/digging.ts';
import { hold } from '../hands/inventory.ts';
import { placeHeld, supportFor } from '../hands/placing.ts';
import { toAny, toReach } from '../paths/goals.ts';
import { settle } from '../paths/step-execution.ts';
import { isDeadEnd, walk } from '../paths/walk.ts';
import { CONTAINER } from '../senses/survey.ts';
import { holdsBackLava } from '../terrain/dig-safety.ts';
import { REACH } from '../terrain/sight.ts';
import type { Task } from '../timing/task.ts';
import { placementOf, type PlannedBlock } from './planned-blocks.ts';

const MAX_VISITED = 4_000;

/** Puts up and takes down the single blocks of one site. */
export class BlockPlacer {
  constructor(
    private readonly body: Body,
    private readonly site: Box,
  ) {}

  /** Whether there is something to place it against, on a side that gives it its states. */
  canPlace(block: PlannedBlock): boolean {
    return supportFor(this.body, block, placementOf(block, this.body.eyes).faces) !== undefined;
  }

  async place(task: Task, block: PlannedBlock, item: string): Promise<void> {
    const { body } = this;
    await this.standBy(task, block);
    await hold(body, task, item);
    await placeHeld(body, task, block, {
      ...(this.canPlace(block) && placementOf(block, body.eyes)),
      purpose: 'request',
    });
  }

  async remove(task: Task, at: Point): Promise<void> {
    const { body } = this;
    const { terrain } = body;
    const { name, water, lava } = terrain.at(at);
    const risk = CONTAINER.test(name) ? 'is a container' : holdsBackLava(terrain, at) ? 'holds back lava' : undefined;
    if (risk ?? (lava || (water && name === 'water')))
      throw new Failure('in_the_way', `The ${name} at ${textOf(at)} ${risk ?? 'cannot be dug'}, so the bot left it.`);
    const isSafe = ({ x, y, z }: Point): boolean =>
      x !== at.x || z !== at.z || y !== at.y + 1 || terrain.at(above(at, -1)).floor;
    await walk(body, task, toReach(at, undefined, isSafe), { maxVisited: MAX_VISITED });
    if (terrain.at(at).name === name) await dig(body, task, at);
  }

  /** From outside where it can, so that the bot does not wall itself in. */
  private async standBy(task: Task, block: PlannedBlock): Promise<void> {
    const { body, site } = this;
    const gap = ({ x, y, z }: Point): number =>
      distance({ x: x + 0.5, y: y + EYE_HEIGHT, z: z + 0.5 }, middleOf(block));
    // A door or bed takes up a second block.
    const room = /_(door|bed)$/.test(block.name) ? 1 : 0;
    const isClear = ({ x, y, z }: Point): boolean =>
      Math.abs(x - block.x) + Math.abs(z - block.z) > room || y > block.y + room || y < block.y - 1;
    const goTo = (test: (feet: Point) => boolean): Promise<void> => {
      const isFit = (feet: Point): boolean => gap(feet) <= REACH && isClear(feet) && test(feet);
      return walk(
        body,
        task,
        toAny(isFit, (feet) => Math.max(0, gap(feet) - REACH)),
        { maxVisited: MAX_VISITED },
      );
    };
    const { min, max } = site;
    const depth = Math.min(block.x - min.x, max.x - block.x, block.z - min.z, max.z - block.z) + 1;
    try {
      await goTo((feet) => depth > REACH || (!boxHolds(site, feet) && !boxHolds(site, above(feet))));
    } catch (error) {
      if (!isDeadEnd(error)) throw error;
      await goTo(() => true);
    }
    await settle(body, task, body.feet);
  }
}
