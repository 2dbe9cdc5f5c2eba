import type { TILE_CHUNKS } from '@lodewright/contracts';
import type { Tile, TileList } from '../gateway/answers.ts';
import { get, pause, withQuery } from '../gateway/rest.ts';
import { shaded, surfaceColour } from './terrain-colours.ts';

export const SIDE: typeof TILE_CHUNKS = 64;
export const TILE_BLOCKS = SIDE * 16;

const MAX_KEPT = 1_000;
const AT_ONCE = 3;
const RETRY_MS = 5_000;
const FRONTIER = [232, 135, 74, 150];
const UNREACHABLE = [200, 60, 60, 190];

type Entry = TileList['tiles'][number];

export interface Painted {
  entry: Entry;
  tile: Tile;
  /** One pixel a chunk. */
  terrain: HTMLCanvasElement;
  /** With a margin of one chunk. It goes under every tile's terrain, which covers what a neighbour has mapped. */
  frontier: HTMLCanvasElement;
}

function canvasOf(image: ImageData): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width: image.width, height: image.height });
  canvas.getContext('2d')?.putImageData(image, 0, 0);
  return canvas;
}

function paint(entry: Entry, tile: Tile): Painted {
  const wide = SIDE + 2;
  const [terrain, frontier] = [new ImageData(SIDE, SIDE), new ImageData(wide, wide)];
  const colours = tile.names.map(surfaceColour);
  const heights = new Map(tile.chunks.map(([cell, height]) => [cell, height]));
  const unreachable = new Set(tile.unreachable);
  for (const [cell, height, water, surface] of tile.chunks) {
    const [x, z] = [cell % SIDE, Math.floor(cell / SIDE)];
    const rise =
      2 * height - (heights.get(cell - SIDE) ?? height) - ((x > 0 ? heights.get(cell - 1) : height) ?? height);
    terrain.data.set([...shaded(colours[surface] ?? surfaceColour(''), water, rise), 255], cell * 4);
    if (unreachable.has(cell)) continue;
    for (const side of [-1, 1, -wide, wide]) frontier.data.set(FRONTIER, ((z + 1) * wide + x + 1 + side) * 4);
  }
  for (const cell of unreachable) terrain.data.set(UNREACHABLE, cell * 4);
  return { entry, tile, terrain: canvasOf(terrain), frontier: canvasOf(frontier) };
}

const keyOf = ({ x, z }: { x: number; z: number }): string => `${x} ${z}`;

/** One dimension's tiles. Each is fetched when it is in view and has changed, and painted once. */
export class Tiles {
  private readonly painted = new Map<string, Painted>();
  private readonly fetching = new Set<string>();
  /** Why the last tile did not come. */
  fault: string | undefined;

  constructor(
    private readonly path: string,
    private readonly onChange: () => void,
  ) {}

  /** Those of `entries` that are at hand. The rest are sent for. */
  show(entries: Entry[]): Painted[] {
    return entries.slice(0, MAX_KEPT).flatMap((entry) => {
      const key = keyOf(entry);
      const known = this.painted.get(key);
      const isCurrent = known?.entry.changedAt === entry.changedAt && known.entry.chunks === entry.chunks;
      if (!isCurrent && !this.fetching.has(key) && this.fetching.size < AT_ONCE) void this.fetch(entry);
      // The map's order is that of last use.
      if (known && this.painted.delete(key)) this.painted.set(key, known);
      return known ?? [];
    });
  }

  get isLoading(): boolean {
    return this.fetching.size > 0;
  }

  chunkAt(block: { x: number; z: number }): { surface: string; biome: string; height: number } | undefined {
    const [x, z] = [Math.floor(block.x / 16), Math.floor(block.z / 16)];
    const tile = this.painted.get(keyOf({ x: Math.floor(x / SIDE), z: Math.floor(z / SIDE) }))?.tile;
    const wanted = (z & (SIDE - 1)) * SIDE + (x & (SIDE - 1));
    const chunk = tile?.chunks.find(([cell]) => cell === wanted);
    return chunk && { height: chunk[1], surface: tile?.names[chunk[3]] ?? '', biome: tile?.names[chunk[4]] ?? '' };
  }

  private async fetch(entry: Entry): Promise<void> {
    const key = keyOf(entry);
    this.fetching.add(key);
    try {
      this.painted.set(key, paint(entry, await get<Tile>(withQuery(this.path, { x: entry.x, z: entry.z }))));
      this.fault = undefined;
      const [oldest = ''] = this.painted.keys();
      if (this.painted.size > MAX_KEPT) this.painted.delete(oldest);
    } catch (error) {
      this.fault = (error as Error).message;
      this.onChange();
      await pause(RETRY_MS);
    }
    this.fetching.delete(key);
    this.onChange();
  }
}
