const ring = (side: number, edge: string, inside: string): string[] => [
  edge.repeat(side),
  ...Array<string>(side - 2).fill(edge + inside.repeat(side - 2) + edge),
  edge.repeat(side),
];
const withRow = (rows: string[], index: number, row: string): string[] => rows.with(index, row);

const WALLS = ring(10, '#', '.');

/** Ten by ten and six high, with a door, eight windows and two torches. */
export const HOUSE = {
  palette: {
    '#': 'oak_planks',
    c: 'cobblestone',
    r: 'spruce_planks',
    G: 'glass',
    D: 'oak_door[facing=south]',
    t: 'wall_torch[facing=east]',
  },
  layers: [
    ring(10, 'c', 'c'),
    withRow(WALLS, 0, '####D#####'),
    withRow(withRow(withRow(WALLS, 0, '####.#####'), 4, 'G........G'), 5, 'G........G').with(9, '##GG##GG##'),
    withRow(withRow(WALLS, 2, '#t.......#'), 7, '#t.......#'),
    WALLS,
    ring(10, 'r', 'r'),
  ],
};

/** Where the garden has a piece of hedge, the fountain's spring, and water that has run down from it. */
export const GARDEN_SPOTS = { hedge: [11, 1, 0], spring: [15, 3, 4], fall: [16, 2, 4] } as const;

const GARDEN = [
  Array<string>(9).fill('ccccccccc'),
  ring(9, 'h', '.').map((row, z) => (z === 0 || z === 8 ? row : `h${ring(7, 'c', '.')[z - 1]}h`)),
  ring(9, '.', '.'),
  ring(9, '.', '.'),
].map((rows, y) => withRow(rows, 4, `${rows[4]?.slice(0, 4)}${'cccw'[y]}${rows[4]?.slice(5)}`));

/** The house, and east of it a hedge around a basin with a fountain. */
export const HOUSE_WITH_GARDEN = {
  palette: { ...HOUSE.palette, h: 'oak_leaves', w: 'water' },
  layers: HOUSE.layers.map((rows, y) => rows.map((row, z) => `${row} ${GARDEN[y]?.[z] ?? ''}`)),
};

const at = (x: number, y: number, z: number): object => ({ x, y, z });

/** Eleven by seven under a gable, with a bar, two tables with chairs, a bed, a hearth, windows and lights. */
export const SHORT_TAVERN = {
  palette: {
    c: '70%cobblestone,30%mossy_cobblestone',
    w: 'white_terracotta',
    L: 'spruce_log',
    p: 'oak_planks',
    g: 'glass_pane',
    D: 'oak_door[facing=north]',
    f: 'oak_fence',
    t: 'oak_pressure_plate',
    n: 'oak_stairs[facing=north]',
    s: 'oak_stairs[facing=south]',
    B: 'barrel',
    l: 'lantern',
    b: 'red_bed[facing=west]',
    C: 'chest[facing=south]',
    F: 'furnace[facing=south]',
    T: 'wall_torch[facing=south]',
  },
  layers: [
    { rows: ['cccccc', 'cppppp', 'cppppp', 'cppppp'], mirror: 'xz' },
    ['LccLcccLccL', 'c.bC.F.BBBc', 'c.........c', 'c.n.....n.c', 'c.f.....f.c', 'c.s.....s.c', 'LccLcDcLccL'],
    { rows: ['LggLww', 'w....c', 'w.....', 'g.....', 'w.t...', 'w.....', 'LggLw.'], mirror: 'x' },
    { rows: ['LggLww', 'wT...c', 'w.....', 'w.....', 'w.....', 'w.....', 'LggLww', '    T'], mirror: 'x' },
  ],
  shapes: [
    { shape: 'walls', from: at(0, 4, 0), to: at(10, 4, 6), block: 'L' },
    { shape: 'gable', from: at(-1, 4, -1), to: at(11, 4, 7), block: 'dark_oak_stairs' },
    { from: at(5, 4, 1), to: at(5, 9, 1), block: 'bricks' },
    { from: at(8, 2, 1), to: at(8, 2, 1), block: 'l' },
  ],
};
