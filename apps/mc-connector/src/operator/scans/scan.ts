import { type BlockState, countBlocks, isAir, type Point, type Structure } from '@lodewright/minecraft';

const KEYS = [...'#abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789'];

/** By id, the commonest first. */
export function countsById(structure: Structure): [id: string, count: number][] {
  const byId = new Map<string, number>();
  countBlocks(structure).forEach((count, index) => {
    const id = structure.palette[index]?.id ?? '';
    if (count > 0) byId.set(id, (byId.get(id) ?? 0) + count);
  });
  return [...byId].sort(([, a], [, b]) => b - a);
}

export function surfaceOf({ cells, palette, size, box }: Structure): { lowest: number; highest: number } | null {
  const isGround = [false, ...palette.map((state) => !isAir(state))];
  const layer = size.x * size.z;
  let [lowest, highest] = [Infinity, -Infinity];
  for (let column = 0; column < layer; column++) {
    let y = size.y - 1;
    while (y >= 0 && !isGround[cells[y * layer + column] ?? 0]) y--;
    if (y >= 0) [lowest, highest] = [Math.min(lowest, box.min.y + y), Math.max(highest, box.min.y + y)];
  }
  return highest < lowest ? null : { lowest, highest };
}

export function positionsOf(
  structure: Structure,
  ids: readonly string[],
  limit: number,
): (Point & { block: string })[] {
  const wanted = [undefined, ...structure.palette.map(({ id }) => (ids.includes(id) ? id : undefined))];
  const found: (Point & { block: string })[] = [];
  for (let index = 0; index < structure.cells.length && found.length < limit; index++) {
    const block = wanted[structure.cells[index] ?? 0];
    if (block) found.push({ block, ...structure.pointOf(index) });
  }
  return found;
}

/** As a blueprint. What was not seen is a space. */
export function drawingOf({ cells, palette, size }: Structure): {
  palette: [string, BlockState][];
  layers: string[][];
} {
  const solid = palette.filter((state) => !isAir(state));
  // Past the plain keys come Chinese characters, of which there are enough for any box that is drawn.
  const keyed = solid.map((state, index): [string, BlockState] => [
    KEYS[index] ?? String.fromCodePoint(0x4e00 + index),
    state,
  ]);
  const keys = [' ', ...palette.map((state) => keyed[solid.indexOf(state)]?.[0] ?? '.')];
  const row = (start: number): string =>
    Array.from(cells.subarray(start, start + size.x), (cell) => keys[cell]).join('');
  const layers = Array.from({ length: size.y }, (_, y) =>
    Array.from({ length: size.z }, (_, z) => row((y * size.z + z) * size.x)),
  );
  return { palette: keyed, layers };
}
