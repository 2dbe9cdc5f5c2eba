import { Failure } from '@lodewright/contracts';
import { playerSelector } from '@lodewright/minecraft';

/** The selector for one player, or for everyone. */
export function audience(player: string | undefined): string {
  try {
    return player === undefined ? '@a' : playerSelector(player);
  } catch (error) {
    throw new Failure('invalid_input', (error as RangeError).message);
  }
}
