import { Failure } from '@lodewright/contracts';
import type { Body } from '../body.ts';
import { type Counts, tally } from '../hands/inventory.ts';
import { inWindow, moveItems, ownSlots, slotsBetween } from '../hands/windows.ts';
import { type Point, textOf } from '../point.ts';
import { CONTAINER, mainHalf } from '../senses/survey.ts';
import type { Task } from '../task.ts';

export interface Transfer {
  direction: 'deposit' | 'withdraw';
  name: string;
  count: number;
}

/** Opens a container within reach, perhaps moves items, and has memory keep what it then holds. */
export async function useContainer(
  body: Body,
  task: Task,
  at: Point,
  transfer?: Transfer,
): Promise<{ block: string; contents: Counts; moved: number }> {
  const block = body.terrain.at(at).name;
  if (!CONTAINER.test(block)) {
    throw new Failure(
      'not_a_container',
      `The block at ${textOf(at)} is ${block}. find_blocks finds chests and barrels.`,
    );
  }
  const { contents, moved } = await inWindow(body, task, at, async (window) => {
    const inside = slotsBetween(0, window.inventoryStart);
    const [from, to] = transfer?.direction === 'deposit' ? [ownSlots(window), inside] : [inside, ownSlots(window)];
    const moved = transfer ? await moveItems(body, task, transfer.name, transfer.count, from, to) : 0;
    return { contents: tally(inside.map((slot) => window.slots[slot] ?? null)), moved };
  });
  const landmarks = [{ ...mainHalf(body, at), block, state: 'valid' as const, contents }];
  // The items have moved whether or not memory is up, and the result must say so.
  await body.host.ask('record', { dimension: body.dimension, chunks: [], landmarks }).catch(() => undefined);
  return { block, contents, moved };
}
