type Corner = [x: number, y: number, z: number];

interface Shape {
  shape: 'box' | 'walls';
  from: { x: number; y: number; z: number };
  to: Shape['from'];
  block: string;
}

const pointOf = ([x, y, z]: Corner): Shape['from'] => ({ x, y, z });

export const box = (block: string, from: Corner, to = from, shape: Shape['shape'] = 'box'): Shape => ({
  shape,
  from: pointOf(from),
  to: pointOf(to),
  block,
});

/** Eleven by seven, on a floor at height 0, with its door in the middle of the south wall and a loft under a gable. */
export function tavern(wallHeight = 4): { shapes: Shape[] } {
  const top = wallHeight;
  const slopes = [0, 1, 2, 3].flatMap((step) => [
    box('white_terracotta', [0, top + 1 + step, step], [10, top + 1 + step, 6 - step]),
    ...(step < 3 ? [box('air', [1, top + 1 + step, step + 1], [9, top + 1 + step, 5 - step])] : []),
    box('dark_oak_stairs[facing=south]', [-1, top + 1 + step, step - 1], [11, top + 1 + step, step - 1]),
    box('dark_oak_stairs[facing=north]', [-1, top + 1 + step, 7 - step], [11, top + 1 + step, 7 - step]),
  ]);
  const shapes = [
    box('air', [-1, 1, -1], [11, top + 5, 9]),
    box('cobblestone', [0, 0, 0], [10, 0, 8]),
    box('oak_planks', [1, 0, 1], [9, 0, 5]),
    box('white_terracotta', [0, 1, 0], [10, top, 6], 'walls'),
    box('cobblestone', [0, 1, 0], [10, 1, 6], 'walls'),
    ...[0, 3, 7, 10].flatMap((x) => [0, 6].map((z) => box('spruce_log', [x, 1, z], [x, top, z]))),
    box('spruce_planks', [1, top, 1], [9, top, 5]),
    ...slopes,
    box('dark_oak_slab', [-1, top + 5, 3], [11, top + 5, 3]),
    ...[0, 6].flatMap((z) => [1, 8].map((x) => box('glass_pane', [x, 2, z], [x + 1, 3, z]))),
    ...[0, 10].flatMap((x) => [2, top + 2].map((y) => box('glass_pane', [x, y, 3]))),
    box('air', [5, 1, 6], [5, 2, 6]),
    box('oak_door[facing=north]', [5, 1, 6]),
    ...[4, 6].map((x) => box('wall_torch[facing=south]', [x, 3, 7])),
    ...[0, 7].map((x) => box('oak_fence', [x, 1, 8], [x + 3, 1, 8])),
    ...[0, 10].flatMap((x) => [box('oak_fence', [x, 1, 7]), box('lantern', [x, 2, 8])]),
    box('bricks', [8, top + 1, 1], [8, top + 6, 1]),
    box('spruce_log', [5, 1, 2], [5, top, 2]),
    box('ladder[facing=south]', [5, 1, 3], [5, top, 3]),
    box('barrel', [7, 1, 2], [9, 1, 2]),
    box('lantern', [8, 2, 2]),
    box('oak_fence', [2, 1, 3]),
    box('oak_pressure_plate', [2, 2, 3]),
    box('oak_stairs[facing=north]', [2, 1, 2]),
    box('oak_stairs[facing=south]', [2, 1, 4]),
    box('red_bed[facing=west]', [2, top + 1, 2]),
    box('chest[facing=south]', [3, top + 1, 1]),
    box('lantern', [9, top + 1, 3]),
  ];
  return { shapes };
}
