import { MAX_LANDS, MAX_TILE_LEVEL, TILE_PIXELS } from '@lodewright/contracts';
import type { RegionContent } from '@lodewright/world/map';
import { crc32 } from 'node:zlib';

/** Raise it when the same land would be drawn differently, and every stored tile is drawn anew. */
const STYLE = 1;
/** Land in neighbouring tiles of this level, which are 4,096 blocks wide, is one stretch. */
const STRETCH_LEVEL = 3;
/** Only so many regions are opened to make a box exact to the chunk. A large one need not be. */
const MAX_OPENED = 64;

export interface Flat {
  x: number;
  z: number;
}

export interface TilePlace extends Flat {
  level: number;
}

export interface LandRegion extends Flat {
  changedAt: number;
  /** It differs whenever the content does. */
  stamp: string;
  content(): Promise<RegionContent>;
  /** Enough of its chunks to tell how far it reaches. */
  chunks(): Promise<Flat[]>;
}

export const keyOf = ({ level, x, z }: TilePlace): string => `${level}.${x}.${z}`;
const tileOf = ({ x, z }: Flat, level: number): TilePlace => ({ level, x: x >> level, z: z >> level });

function boxAround(squares: Flat[], side: number): { from: Flat; to: Flat } {
  const [from, to] = [Math.min, Math.max].map((pick) =>
    squares.reduce((a, b) => ({ x: pick(a.x, b.x), z: pick(a.z, b.z) })),
  ) as [Flat, Flat];
  return { from: { x: from.x * side, z: from.z * side }, to: { x: (to.x + 1) * side - 1, z: (to.z + 1) * side - 1 } };
}

/** The regions of one dimension, at one moment. */
export class Land {
  private readonly byKey = new Map<string, LandRegion>();
  /** A tile's version is the sum of its quarters', and 0 where there is no land. */
  private readonly versions = new Map<string, number>();

  constructor(
    /** It tells this land from any other that shares the cache. */
    readonly id: string,
    readonly regions: LandRegion[],
  ) {
    let tiles = regions.map((region): TilePlace => {
      const tile = tileOf(region, 0);
      this.byKey.set(keyOf(tile), region);
      this.versions.set(keyOf(tile), 1 + crc32(`${STYLE} ${id} ${keyOf(tile)} ${region.stamp}`));
      return tile;
    });
    for (let level = 1; level <= MAX_TILE_LEVEL; level++)
      tiles = tiles.flatMap((quarter) => {
        const tile = { level, x: quarter.x >> 1, z: quarter.z >> 1 };
        const before = this.versionOf(tile);
        this.versions.set(keyOf(tile), before + this.versionOf(quarter));
        return before === 0 ? tile : [];
      });
  }

  versionOf(tile: TilePlace): number {
    return this.versions.get(keyOf(tile)) ?? 0;
  }

  regionAt(place: Flat): LandRegion | undefined {
    return this.byKey.get(keyOf(tileOf(place, 0)));
  }

  /** In blocks, the largest first. One visit to a far place must not shrink all the rest to a speck. */
  async stretches(): Promise<{ from: Flat; to: Flat }[]> {
    const cells = new Map<string, LandRegion[]>();
    for (const region of this.regions) {
      const key = keyOf(tileOf(region, STRETCH_LEVEL));
      if (!cells.get(key)?.push(region)) cells.set(key, [region]);
    }
    const groups: LandRegion[][] = [];
    for (const [key, first] of cells) {
      const found = [first];
      cells.delete(key);
      for (const [region] of found)
        for (let side = 0; region && side < 9; side++) {
          const { level, x, z } = tileOf(region, STRETCH_LEVEL);
          const beside = keyOf({ level, x: x + (side % 3) - 1, z: z + Math.floor(side / 3) - 1 });
          const more = cells.get(beside);
          if (more && cells.delete(beside)) found.push(more);
        }
      groups.push(found.flat());
    }
    const boxes = [];
    let opened = 0;
    for (const group of groups.sort((a, b) => b.length - a.length).slice(0, MAX_LANDS)) {
      const few = opened + group.length <= MAX_OPENED ? group : [];
      opened += few.length;
      const chunks = (await Promise.all(few.map((each) => each.chunks()))).flat();
      boxes.push(chunks.length > 0 ? boxAround(chunks, 16) : boxAround(group, TILE_PIXELS));
    }
    return boxes;
  }
}
