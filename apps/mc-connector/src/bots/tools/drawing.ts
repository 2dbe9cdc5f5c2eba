import type { MapChunk } from '@lodewright/contracts';

type Flat = { x: number; z: number };
type Survey = NonNullable<MapChunk['survey']>;

const HIGH_GROUND = 90;

/** The first that fits is drawn. */
const LAND: [sign: string, meaning: string, fits: (survey: Survey) => boolean][] = [
  ['!', 'lava', ({ surface }) => surface === 'lava'],
  ['~', 'water', ({ water }) => water >= 50],
  ['*', 'snow or ice', ({ surface }) => /snow|ice/.test(surface)],
  ['^', `ground above y ${HIGH_GROUND}`, ({ height }) => height > HIGH_GROUND],
  ['T', 'forest', ({ surface, biome }) => surface.endsWith('_leaves') || /forest|taiga|jungle/.test(biome)],
  [':', 'sand', ({ surface }) => surface.endsWith('sand')],
  ['.', 'open land', () => true],
];
const MARKS = { '@': 'the bot', P: 'a saved place', x: 'unreachable', '?': 'not mapped' };

export interface Sheet {
  /** All in chunks. */
  middle: Flat;
  radius: number;
  chunks: readonly MapChunk[];
  places: readonly Flat[];
  bot?: Flat;
}

/** One character a chunk, with north at the top. The legend has only the signs that are used. */
export function drawMap({ middle, radius, chunks, places, bot }: Sheet): { rows: string[]; legend: string } {
  const signs = new Map<string, string>();
  for (const { x, z, survey, unreachable } of chunks) {
    signs.set(`${x} ${z}`, unreachable || !survey ? 'x' : (LAND.find(([, , fits]) => fits(survey))?.[0] ?? '.'));
  }
  for (const { x, z } of places) signs.set(`${x} ${z}`, 'P');
  if (bot) signs.set(`${bot.x} ${bot.z}`, '@');

  const offsets = Array.from({ length: 2 * radius + 1 }, (_, index) => index - radius);
  const rows = offsets.map((dz) => offsets.map((dx) => signs.get(`${middle.x + dx} ${middle.z + dz}`) ?? '?').join(''));
  const used = [...Object.entries(MARKS), ...LAND].filter(([sign]) => rows.some((row) => row.includes(sign)));
  return {
    rows,
    legend: `${used.map(([sign, meaning]) => `${sign} ${meaning}`).join(', ')}. A character is 16 by 16 blocks, and north is up.`,
  };
}
