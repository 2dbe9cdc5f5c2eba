/** The game parses what follows this, and runs it for nobody. */
export const NOBODY = 'execute if entity @a[tag=x,tag=!x]';

/** Groups items so that the conditions of each group fit in one command. On a far server, commands are what costs. */
export function inCommands<Item>(items: readonly Item[], conditionOf: (item: Item) => string, bytes: number): Item[][] {
  const groups: Item[][] = [];
  let left = 0;
  for (const item of items) {
    const length = Buffer.byteLength(conditionOf(item)) + 1;
    if (length > left) {
      groups.push([]);
      left = bytes;
    }
    groups.at(-1)?.push(item);
    left -= length;
  }
  return groups;
}
