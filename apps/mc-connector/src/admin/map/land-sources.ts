import { listSeenChunks, listSeenRegions, SEEN_ROWS, TILE_PIXELS } from '@lodewright/contracts';
import { isNearArea } from '@lodewright/minecraft';
import { SettingsStore } from '@lodewright/service';
import { chunksIn, listRegions, WorldError } from '@lodewright/world';
import type { RegionContent } from '@lodewright/world/map';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { NO_FOLDER, WorldFolders } from '../../game/data/world-folders.ts';
import { WorldMemory } from '../../game/world/world-memory.ts';
import { savedAreaOf } from '../../operator/journal/saved-area.ts';
import { type Flat, Land, type LandRegion } from './land.ts';

const MAX_REGIONS = 50_000;
/** A listing is used for this long, or for 20 times as long as it took. */
const FRESH_MS = 2_000;

export interface Listing {
  land: Land;
  source: 'region_files' | 'bots';
  dimensions: string[];
  notes: string[];
}

/** Finds a dimension's land: in its region files, or else in what bots saw. */
@Injectable()
export class LandSources {
  private readonly listings = new LRUCache<string, Listing>({
    max: 16,
    ttl: FRESH_MS,
    ttlAutopurge: true,
    ignoreFetchAbort: true,
    fetchMethod: async (dimension, _stale, { options }) => {
      const start = Date.now();
      const listing = await this.list(dimension);
      options.ttl = Math.min(60_000, Math.max(FRESH_MS, 20 * (Date.now() - start)));
      return listing;
    },
  });

  constructor(
    private readonly folders: WorldFolders,
    private readonly memory: WorldMemory,
    private readonly settings: SettingsStore,
  ) {}

  of(dimension: string): Promise<Listing> {
    return this.listings.forceFetch(dimension);
  }

  private async list(dimension: string): Promise<Listing> {
    const layout = await this.folders.layout();
    const [folder, dimensions] = [layout?.regions.get(dimension), [...(layout?.regions.keys() ?? [])]];
    const notes = layout ? [] : [`${NO_FOLDER}, so the map has only what bots have seen.`];
    try {
      const saved = (folder ? await listRegions(folder) : []).map((file): LandRegion => ({
        ...file,
        changedAt: file.savedAt,
        content: () => Promise.resolve(file),
        chunks: () => chunksIn(file),
      }));
      const land = this.landOf(`files ${dimension}`, saved, notes);
      if (land.regions.length > 0) return { land, source: 'region_files', dimensions, notes };
    } catch (error) {
      if (!(error instanceof WorldError)) throw error;
      notes.push(error.message);
    }

    const { regions } = await this.memory.ask(listSeenRegions, {});
    const seen = regions
      .filter((region) => region.dimension === dimension)
      .map(({ x, z, from, to, seenAt }): LandRegion => ({
        ...{ x, z, changedAt: seenAt, stamp: String(seenAt) },
        content: () => this.seenIn(dimension, { x, z }),
        chunks: () => Promise.resolve([from, to]),
      }));
    const all = new Set([...dimensions, ...regions.map((region) => region.dimension)]);
    return { land: this.landOf(`bots ${dimension}`, seen, notes), source: 'bots', dimensions: [...all], notes };
  }

  /** Without the undo's copies, which are no part of the players' world. */
  private landOf(id: string, regions: LandRegion[], notes: string[]): Land {
    const area = savedAreaOf(this.settings.current.undo);
    const played = regions.filter(({ x, z }) => {
      const corner = (by: number): Flat & { y: 0 } => ({ x: x * TILE_PIXELS + by, y: 0, z: z * TILE_PIXELS + by });
      return !isNearArea({ min: corner(0), max: corner(TILE_PIXELS - 1) }, area, TILE_PIXELS);
    });
    if (played.length <= MAX_REGIONS) return new Land(id, played);
    notes.push(`Only the ${MAX_REGIONS} regions that were saved last are shown.`);
    return new Land(id, played.sort((a, b) => b.changedAt - a.changedAt).slice(0, MAX_REGIONS));
  }

  private async seenIn(dimension: string, { x, z }: Flat): Promise<RegionContent> {
    const chunks = [];
    for (let row = 0; row < 32; row += SEEN_ROWS)
      chunks.push(...(await this.memory.ask(listSeenChunks, { dimension, x: x * 32, z: z * 32 + row })).chunks);
    return chunks;
  }
}
