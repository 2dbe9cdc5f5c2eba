import {
  BlueprintError,
  commandBytes,
  type Fill,
  printBlockState,
  printBox,
  printPoint,
  printSnbt,
  splitBox,
  volumeOf,
} from '@lodewright/minecraft';
import { FILLED } from '../commands/block-commands.ts';
import { type Command, type Dialect, stagedData } from '../commands/staged-data.ts';

/** Each takes a command for each field of the data. */
const MAX_STAGED = 10_000;

export interface FillDialect extends Dialect {
  filter?: string;
  /** With no block updates, for states that the game saved. Otherwise fences join and redstone settles, as after a player's hand. */
  isStrict?: boolean;
}

export function commandsFor({ box, block }: Fill, dialect: FillDialect): Command[] {
  const { filter, isStrict, maxBytes } = dialect;
  // Water flows either way.
  const ending = filter ? ` replace ${filter}` : isStrict && !/:(?:water|lava)$/.test(block.id) ? ' strict' : '';
  const fill = (text: string, blocks: number): Command => ({
    text: `fill ${printBox(box)} ${text}${ending}`,
    expected: FILLED,
    blocks,
  });
  const [{ data }, plain] = [block, printBlockState({ ...block, data: undefined })];
  if (!data) return [fill(plain, volumeOf(box))];

  // Where the same block stands already, the game would keep its old data, or not load the new.
  const clearing = filter ? [] : [fill('air', 0)];
  const whole = fill(plain + printSnbt(data, dialect), volumeOf(box));
  if (commandBytes(whole.text) <= maxBytes && !/[\0\r\n]/.test(whole.text)) return [...clearing, whole];
  try {
    if (/[\0\r]/.test(whole.text)) throw new BlueprintError('has a NUL or a carriage return, which RCON cannot carry');
    if (filter) throw new BlueprintError('is too long for RCON with replace, or has a line break: leave replace out');
    if (volumeOf(box) > MAX_STAGED) throw new BlueprintError('is too long for RCON on so many blocks: use it on fewer');
    const holders = splitBox(box, 1).map(({ min }) => `block ${printPoint(min)}`);
    return [...clearing, fill(plain, volumeOf(box)), ...stagedData(data, holders, dialect)];
  } catch (error) {
    throw error instanceof BlueprintError
      ? new BlueprintError(`the data of the block at ${printPoint(box.min)} ${error.message}`)
      : error;
  }
}
