import { Failure } from '@lodewright/contracts';
import type { Box } from '@lodewright/minecraft';
import type { Body } from '../body/body.ts';
import { dig } from '../hands/digging.ts';
import { hold } from '../hands/inventory.ts';
import { placeHeld, supportFor } from '../hands/placing.ts';
import { toAny, toReach } from '../paths/goals.ts';
import { settle } from '../paths/step-execution.ts';
import { isDeadEnd, walk } from '../paths/walk.ts';
import { above, distance, EYE_HEIGHT, isWithin, middleOf, type Point, textOf } from '../geometry/point.ts';
import { CONTAINER } from '../senses/survey.ts';
import type { Task } from '../timing/task.ts';
import { holdsBackLava } from '../terrain/dig-safety.ts';
import { REACH } from '../terrain/sight.ts';
import { type Piece, placementOf } from './planned-blocks.ts';

const MAX_VISITED = 4_000;

/** Puts up and takes down the single blocks of one site. */
export class Mason {
  constructor(
    private readonly body: Body,
    private readonly site: Box,
  ) {}

  /** Whether there is something to place it against, on a side that gives it its states. */
  canPlace(piece: Piece): boolean {
    return supportFor(this.body, piece, placementOf(piece, this.body.eyes).faces) !== undefined;
  }

  async place(task: Task, piece: Piece, item: string): Promise<void> {
    const { body } = this;
    await this.standBy(task, piece);
    await hold(body, task, item);
    await placeHeld(body, task, piece, {
      ...(this.canPlace(piece) && placementOf(piece, body.eyes)),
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
  private async standBy(task: Task, piece: Piece): Promise<void> {
    const { body, site } = this;
    const gap = ({ x, y, z }: Point): number =>
      distance({ x: x + 0.5, y: y + EYE_HEIGHT, z: z + 0.5 }, middleOf(piece));
    // A door or bed takes up a second block.
    const room = /_(door|bed)$/.test(piece.name) ? 1 : 0;
    const isClear = ({ x, y, z }: Point): boolean =>
      Math.abs(x - piece.x) + Math.abs(z - piece.z) > room || y > piece.y + room || y < piece.y - 1;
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
    const depth = Math.min(piece.x - min.x, max.x - piece.x, piece.z - min.z, max.z - piece.z) + 1;
    try {
      await goTo((feet) => depth > REACH || (!isWithin(feet, site) && !isWithin(above(feet), site)));
    } catch (error) {
      if (!isDeadEnd(error)) throw error;
      await goTo(() => true);
    }
    await settle(body, task, body.feet);
  }
}
