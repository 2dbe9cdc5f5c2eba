import {
  describeTerrain,
  Failure,
  getTerrainTile,
  type InputOf,
  MAX_GROUND_SIDE,
  measureGround,
  type OutputOf,
  TILE_PIXELS,
} from '@lodewright/contracts';
import { type Box, boxBetween } from '@lodewright/minecraft';
import { Handles, Identity, inBackground } from '@lodewright/service';
import type { MapJobs } from '@lodewright/world/map';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { join } from 'node:path';
import { WorldHeights } from '../../operator/commands/world-heights.ts';
import { WorldSaves } from '../../operator/journal/world-saves.ts';
import { LazyWorker } from '../../operator/pictures/lazy-worker.ts';
import { ServerConfig } from '../../server/config/server-config.ts';
import { SavingPause } from '../world/saving-pause.ts';
import { LandSources } from './land-sources.ts';
import type { Flat } from './land.ts';
import { TileCache } from './tile-cache.ts';
import { TilePyramid } from './tile-pyramid.ts';

const SAVE_EVERY_MS = 30_000;
const EVERYWHERE = boxBetween({ x: -3e7, y: -3e7, z: -3e7 }, { x: 3e7, y: 3e7, z: 3e7 });
/** In blocks, under and over the surface. */
const [CELLAR, TOWER] = [16, 32];

/** The map's picture of the land. All the drawing is done in another thread. */
@Injectable()
export class Terrain implements OnModuleDestroy {
  private readonly worker = new LazyWorker(
    'draw-map.js',
    () => new Failure('busy', "A region took too long to draw. Check the load of the connector's host."),
    // Inflated chunks lie outside the heap, and are freed only when it is collected. A small one is collected often.
    { maxYoungGenerationSizeMb: 3 },
  );
  private readonly jobs: MapJobs = {
    draw: (...inputs) => this.worker.ask(['draw', ...inputs]),
    combine: (...inputs) => this.worker.ask(['combine', ...inputs]),
    measure: (...inputs) => this.worker.ask(['measure', ...inputs]),
  };
  private readonly pyramid: TilePyramid;
  private askedToSaveAt = 0;

  constructor(
    private readonly heights: WorldHeights,
    private readonly pause: SavingPause,
    private readonly saves: WorldSaves,
    private readonly sources: LandSources,
    { serverId }: ServerConfig,
    { dataDir }: Identity,
  ) {
    this.pyramid = new TilePyramid(new TileCache(dataDir ? join(dataDir, 'map', serverId) : undefined), this.jobs);
  }

  @Handles(describeTerrain)
  async describe({ dimension }: InputOf<typeof describeTerrain>): Promise<OutputOf<typeof describeTerrain>> {
    const { land, ...listing } = await this.sources.of(dimension);
    if (listing.source === 'region_files') this.saveEdits(dimension);
    const changedAt = land.regions.reduce((latest, region) => Math.max(latest, region.changedAt), 0);
    return {
      ...listing,
      regions: land.regions.length,
      changedAt: changedAt > 0 ? new Date(changedAt).toISOString() : null,
      lands: await land.stretches(),
    };
  }

  @Handles(getTerrainTile)
  async tile({ dimension, known, ...place }: InputOf<typeof getTerrainTile>): Promise<OutputOf<typeof getTerrainTile>> {
    const { land } = await this.sources.of(dimension);
    const { png, isPartial, notes, ...tile } = await this.pyramid.tile(land, place);
    const version = tile.version.toString(36);
    return { version, isPartial, notes, png: version === known ? undefined : Buffer.from(png).toString('base64') };
  }

  @Handles(measureGround)
  async ground({ dimension, ...sides }: InputOf<typeof measureGround>): Promise<OutputOf<typeof measureGround>> {
    const { min, max } = boxBetween({ x: sides.west, y: 0, z: sides.north }, { x: sides.east, y: 0, z: sides.south });
    if (Math.max(max.x - min.x, max.z - min.z) >= MAX_GROUND_SIDE)
      throw new Failure('too_large', `The box is over ${MAX_GROUND_SIDE} blocks a side. Measure it in parts.`);
    const { land } = await this.sources.of(dimension);
    let [lowest, highest] = [Infinity, -Infinity];
    for (let x = min.x >> 9; x <= max.x >> 9; x++)
      for (let z = min.z >> 9; z <= max.z >> 9; z++) {
        const within = (corner: Flat): Flat => ({ x: inRegion(corner.x, x), z: inRegion(corner.z, z) });
        const content = await land.regionAt({ x, z })?.content();
        const found = content && (await this.jobs.measure(content, within(min), within(max)));
        if (found) [lowest, highest] = [Math.min(lowest, found.lowest), Math.max(highest, found.highest)];
      }
    if (lowest > highest) return { surface: null, around: null };
    const between = (low: number, high: number): Box => ({ min: { ...min, y: low }, max: { ...max, y: high } });
    const room = await this.heights.trim(
      dimension,
      between(lowest - CELLAR, highest + TOWER),
      between(lowest, highest),
    );
    return { surface: { lowest, highest }, around: { lowest: room.min.y, highest: room.max.y } };
  }

  onModuleDestroy(): void {
    this.worker.stop();
  }

  /** Somebody who watches the agent build should not have to wait for the next autosave. */
  private saveEdits(dimension: string): void {
    const region = { dimension, box: EVERYWHERE };
    if (this.saves.isCurrent(region) || this.pause.isHeld || Date.now() < this.askedToSaveAt + SAVE_EVERY_MS) return;
    this.askedToSaveAt = Date.now();
    inBackground('save edits for the map', this.saves.catchUp(region));
  }
}

const inRegion = (block: number, region: number): number =>
  Math.max(0, Math.min(TILE_PIXELS - 1, block - region * TILE_PIXELS));
