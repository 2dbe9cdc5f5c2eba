import { type Point, printPoint, type Structure, supportOf } from '@lodewright/minecraft';
import { Losses } from '@lodewright/world';
import { inCommands } from '../../server/rcon/conditions.ts';
import type { BlockCommands } from '../commands/block-commands.ts';

/** About 25 are tested by each command. */
const MAX_TESTED = 50_000;

/** The blocks that rest or hang on another, and are no longer there now that all has been set. */
export async function breakageOf(dimension: string, structure: Structure, commands: BlockCommands): Promise<Losses> {
  const isFragile = [false, ...structure.palette.map((state) => supportOf(state) !== undefined)];
  const fragile: { at: Point; id: string }[] = [];
  structure.cells.forEach((cell, index) => {
    if (isFragile[cell] && fragile.length < MAX_TESTED)
      fragile.push({ at: structure.pointOf(index), id: structure.palette[cell - 1]?.id ?? '' });
  });
  const test = ({ at, id }: (typeof fragile)[number]): string => `if block ${printPoint(at)} ${id}`;
  const losses = new Losses();
  for (const group of inCommands(fragile, test, commands.maxBytesIn(dimension))) {
    if (await commands.passes(dimension, group.map(test))) continue;
    for (const each of group)
      if (!(await commands.passes(dimension, [test(each)])))
        losses.add({ ...each, why: 'It broke, fell or was washed away once it was set.', count: 1 });
  }
  return losses;
}
