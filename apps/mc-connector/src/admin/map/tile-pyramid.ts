import { Failure } from '@lodewright/contracts';
import type { MapJobs } from '@lodewright/world/map';
import { LRUCache } from 'lru-cache';
import { keyOf, type Land, type TilePlace } from './land.ts';
import type { Drawn, Tile, TileCache } from './tile-cache.ts';

const MAX_WAITING = 32;
const NOT_DRAWN: Drawn = { version: 0, asOf: 0, notes: [] };

export interface Pace {
  /** After this, a request is answered with what has been drawn so far. */
  turnMs: number;
  /** A tile that is further behind its land than this is partial. */
  maxLagMs: number;
  /** One that is not rests for this many times as long as it took, since a busy server saves without pause. */
  restFactor: number;
}

const PACE: Pace = { turnMs: 1_000, maxLagMs: 60_000, restFactor: 10 };

/**
 * Level 0 has a tile for each region, and each level above is made of four tiles of the one below. Only what has
 * changed is drawn, and only while somebody asks.
 */
export class TilePyramid {
  private readonly resting = new LRUCache<string, true>({ max: 1_000, ttl: PACE.maxLagMs });
  private queue: Promise<unknown> = Promise.resolve();
  private waiting = 0;
  private blank?: Uint8Array;

  constructor(
    private readonly cache: TileCache,
    private readonly jobs: Pick<MapJobs, 'draw' | 'combine'>,
    private readonly pace = PACE,
  ) {}

  async tile(land: Land, place: TilePlace): Promise<Tile & { isPartial: boolean }> {
    const [version, key] = [land.versionOf(place), `${land.id} ${keyOf(place)}`];
    if (version === 0)
      return { ...NOT_DRAWN, png: (this.blank ??= await this.jobs.combine(undefined, [])), isPartial: false };
    const cached = await this.cache.get(land, place);
    if (cached && (cached.version === version || this.resting.has(key))) return { ...cached, isPartial: false };

    if (this.waiting >= MAX_WAITING)
      throw new Failure('busy', `${MAX_WAITING} tiles wait to be drawn, the most. Try again shortly.`);
    this.waiting++;
    const deadline = Date.now() + this.pace.turnMs;
    const turn = this.queue.then(async () => {
      const start = Date.now();
      const tile = await this.refresh(land, place, deadline);
      const isPartial = tile.version !== version && tile.asOf < Date.now() - this.pace.maxLagMs;
      const ttl = Math.min(this.pace.maxLagMs, (Date.now() - start) * this.pace.restFactor);
      if (!isPartial && ttl > 0) this.resting.set(key, true, { ttl });
      return { ...tile, isPartial };
    });
    this.queue = turn.catch(() => undefined).then(() => this.waiting--);
    return turn;
  }

  private async refresh(land: Land, place: TilePlace, deadline: number): Promise<Tile> {
    const [version, before] = [land.versionOf(place), await this.cache.get(land, place)];
    if (before?.version === version) return { ...before, asOf: Date.now() };
    const region = place.level === 0 ? land.regionAt(place) : undefined;
    const tile = region
      ? { version, asOf: Date.now(), ...(await this.jobs.draw(await region.content())) }
      : await this.combine(land, place, before, deadline);
    await this.cache.set(land, place, tile);
    return tile;
  }

  /** It renews at least one quarter, and the one that is furthest behind first. */
  private async combine(
    land: Land,
    { level, x, z }: TilePlace,
    before: Tile | undefined,
    deadline: number,
  ): Promise<Tile> {
    const parts = [0, 1, 2, 3].map((index) => ({
      place: { level: level - 1, x: 2 * x + (index & 1), z: 2 * z + (index >> 1) },
      drawn: before?.quarters?.[index] ?? NOT_DRAWN,
      png: undefined as Uint8Array | null | undefined,
    }));
    for (const part of parts.toSorted((a, b) => a.drawn.asOf - b.drawn.asOf)) {
      const version = land.versionOf(part.place);
      if (version === part.drawn.version) part.drawn = { ...part.drawn, asOf: Date.now() };
      else if (version === 0) Object.assign(part, { drawn: { ...NOT_DRAWN, asOf: Date.now() }, png: null });
      else if (Date.now() < deadline || !parts.some(({ png }) => png)) {
        const { png, version, asOf, notes } = await this.refresh(land, part.place, deadline);
        Object.assign(part, { drawn: { version, asOf, notes }, png });
      }
    }
    const [quarters, pngs] = [parts.map(({ drawn }) => drawn), parts.map(({ png }) => png)];
    return {
      quarters,
      version: quarters.reduce((sum, { version }) => sum + version, 0),
      asOf: Math.min(...quarters.map(({ asOf }) => asOf)),
      notes: [...new Set(quarters.flatMap(({ notes }) => notes))],
      png: await this.jobs.combine(before?.png, pngs),
    };
  }
}
