import { Failure } from '@lodewright/contracts';
import { type Box, type Point } from '@lodewright/minecraft';
import { setTimeout as sleep } from 'node:timers/promises';

/** Thrown by a check that this setup has no use for. Any other error fails it. */
export class Skipped extends Error {}

export function demand(holds: boolean, otherwise: string): asserts holds {
  if (!holds) throw new Failure('check_failed', otherwise);
}

export async function within(seconds: number, test: () => boolean | Promise<boolean>): Promise<boolean> {
  for (const deadline = Date.now() + seconds * 1000; Date.now() < deadline; await sleep(100))
    if (await test()) return true;
  return false;
}

/** Where the checks take place: high in the air over the saved area's first rows, which hold no copies. */
export function stageIn({ min }: Box): Box {
  const corner: Point = { x: min.x + 48, y: 232, z: min.z + 16 };
  return { min: corner, max: { x: corner.x + 12, y: corner.y + 4, z: corner.z + 6 } };
}
