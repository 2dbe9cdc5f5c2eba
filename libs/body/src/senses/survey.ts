import type { Landmark, Survey } from '@lodewright/contracts';
import type { Body } from '../body/body.ts';
import type { Point } from '../geometry/point.ts';
import type { MapUpdate } from '../ipc/connector-api.ts';
import { type Cell, isOre } from '../terrain/cell.ts';
import { packColumns } from './columns.ts';
import { isKnowable } from './finding.ts';

export const CONTAINER = /^(\w*chest|barrel|\w*shulker_box|hopper|dispenser|dropper)$/;
const WORKSTATION = /^(\w+_table|(blast_)?furnace|smoker|stonecutter|\w*anvil|grindstone|loom|brewing_stand)$/;
const OTHER_LANDMARK = /^(\w+_bed|nether_portal|end_portal(_frame)?|(trial_)?spawner)$/;
const NOTABLE = /^((?!stripped_)\w+_log|lava|obsidian|clay|sugar_cane|pumpkin|melon|budding_amethyst)$/;
const MAX_LANDMARKS_A_CHUNK = 200;
const SAMPLES = [2, 6, 10, 14];

const interest = new Map<string, 'landmark' | 'notable' | undefined>();

function interestIn({ name, properties }: Cell): 'landmark' | 'notable' | undefined {
  if (!interest.has(name)) {
    const isLandmark = [CONTAINER, WORKSTATION, OTHER_LANDMARK].some((pattern) => pattern.test(name));
    interest.set(name, isLandmark ? 'landmark' : isOre(name) || NOTABLE.test(name) ? 'notable' : undefined);
  }
  // A bed is known by its head, and a double chest by its left half.
  return properties.part === 'foot' || properties.type === 'right' ? undefined : interest.get(name);
}

const LEFT_HALF: Record<string, [number, number]> = { north: [-1, 0], west: [0, 1], south: [1, 0], east: [0, -1] };

/** A container's one or two blocks. It is remembered by the first. */
export function halvesOf({ terrain }: Body, { x, y, z }: Point): [Point, ...Point[]] {
  const { type, facing } = terrain.cell(x, y, z).properties;
  const [dx, dz] = LEFT_HALF[String(facing)] ?? [0, 0];
  if (type === 'right')
    return [
      { x: x + dx, y, z: z + dz },
      { x, y, z },
    ];
  return type === 'left'
    ? [
        { x, y, z },
        { x: x - dx, y, z: z - dz },
      ]
    : [{ x, y, z }];
}

function surveyChunk(body: Body, x: number, z: number): { survey: Survey; landmarks: Landmark[] } | undefined {
  const { terrain } = body;
  const column = terrain.column(x, z);
  if (!column) return undefined;
  const tops = SAMPLES.flatMap((dx) =>
    SAMPLES.map((dz) => {
      const at = { x: x * 16 + dx, z: z * 16 + dz };
      const y = terrain.highest(at.x, at.z, (cell) => !cell.open || cell.water || cell.lava) ?? column.minY;
      return { y, ground: (terrain.groundLevel(at.x, at.z) ?? y) - 1, cell: terrain.cell(at.x, y, at.z) };
    }),
  );
  const share = (name: string): number => tops.filter(({ cell }) => cell.name === name).length;
  const height = Math.round(
    tops.reduce((sum, { y, ground, cell }) => sum + (cell.water ? y : ground), 0) / tops.length,
  );

  const notable: Record<string, number> = {};
  const landmarks: Landmark[] = [];
  terrain.eachInChunk(
    x,
    z,
    (cell) => interestIn(cell) !== undefined,
    (at) => {
      const cell = terrain.at(at);
      if (interestIn(cell) === 'notable') {
        if (isKnowable(body, { ...at, name: cell.name })) notable[cell.name] = (notable[cell.name] ?? 0) + 1;
      } else if (
        landmarks.length < MAX_LANDMARKS_A_CHUNK &&
        !(cell.name.includes('portal') && landmarks.some(({ block }) => block === cell.name))
      ) {
        landmarks.push({ ...at, block: cell.name, state: 'valid' });
      }
    },
  );
  const survey = {
    x,
    z,
    height,
    biome: terrain.biomeAt({ x: x * 16 + 8, y: height, z: z * 16 + 8 }) ?? 'unknown',
    surface: tops.map(({ cell }) => cell.name).reduce((best, name) => (share(name) > share(best) ? name : best)),
    water: Math.round((100 * tops.filter(({ cell }) => cell.water).length) / tops.length),
    notable,
    columns: packColumns(terrain, x, z),
  };
  return { survey, landmarks };
}

/** What the loaded chunks around the bot hold. `skip` leaves some out. */
export async function surveyAround(
  body: Body,
  radius: number,
  skip?: (x: number, z: number) => boolean,
): Promise<MapUpdate> {
  const update: MapUpdate = { dimension: body.dimension, chunks: [], landmarks: [] };
  const [middleX, middleZ] = [body.feet.x >> 4, body.feet.z >> 4];
  for (let x = middleX - radius; x <= middleX + radius && body.dimension === update.dimension; x++) {
    for (let z = middleZ - radius; z <= middleZ + radius; z++) {
      const seen = skip?.(x, z) ? undefined : surveyChunk(body, x, z);
      if (seen) update.chunks.push(seen.survey);
      if (seen) update.landmarks.push(...seen.landmarks);
    }
    await new Promise(setImmediate);
  }
  return update;
}
