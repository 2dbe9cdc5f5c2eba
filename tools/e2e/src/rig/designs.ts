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
