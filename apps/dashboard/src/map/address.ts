import { spoken, visible } from '../parts/wording.ts';
import { linkTo } from '../route.ts';

export const OVERWORLD = 'minecraft:overworld';
const WORLD_EDGE = 30_000_000;

export interface Flat {
  x: number;
  z: number;
}

/** What the map shows. At zoom 0 a block is a pixel, and each step doubles that. */
export interface Spot extends Flat {
  dimension: string;
  zoom?: number;
}

export const inWorld = (value: number): number => Math.max(-WORLD_EDGE, Math.min(WORLD_EDGE, Math.floor(value)));

export function mapLink(server: string, { dimension, x, z, zoom }: Spot): string {
  return linkTo(server, 'map', undefined, {
    x: String(Math.floor(x)),
    z: String(Math.floor(z)),
    zoom: zoom?.toString(),
    dimension: dimension === OVERWORLD ? undefined : dimension,
  });
}

export function spotIn(hash: string): Spot | undefined {
  const query = new URLSearchParams(hash.split('?')[1]);
  const [x = NaN, z = NaN, zoom = NaN] = ['x', 'z', 'zoom'].map((name) => parseFloat(query.get(name) ?? ''));
  if (Number.isNaN(x + z)) return undefined;
  const dimension = query.get('dimension') ?? OVERWORLD;
  return { x: inWorld(x), z: inWorld(z), dimension, zoom: Number.isFinite(zoom) ? zoom : undefined };
}

/** Such as "the nether". */
export const dimensionName = (id: string): string => `the ${visible(spoken(id).replace(/^the /, ''))}`;
