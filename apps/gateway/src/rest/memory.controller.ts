import {
  browseMemories,
  dimensionQuerySchema,
  getTile,
  getWorldId,
  type GoalEntry,
  goalEntrySchema,
  listGoals,
  listPlaces,
  listTiles,
  type MemoryEntry,
  memoryEntrySchema,
  memoryQuerySchema,
  type OutputOf,
  type Page,
  pageOf,
  pageQuery,
  placeQuerySchema,
  plainWording,
  splitOutside,
  tileQuerySchema,
} from '@lodewright/contracts';
import { Bus } from '@lodewright/service';
import { Controller } from '@nestjs/common';
import { z } from 'zod';
import { type Call, Endpoint, TheCall } from '../http/endpoint.ts';

const MAX_GOALS = 50;

const goalQuerySchema = z.strictObject({
  finished: z.stringbool().default(false).describe('Also those that are done, failed or dropped'),
  ...pageQuery,
});

/** A record with its marks taken off, and what they marked. */
function quoting<Entry extends object>(entry: Entry): Entry & { quotes: string[] } {
  const quotes = new Set<string>();
  const plain = JSON.stringify(entry, (_key, value: unknown) => {
    if (typeof value !== 'string') return value;
    for (const { text, outside } of splitOutside(value)) if (outside && text) quotes.add(text);
    return plainWording(value);
  });
  return { ...(JSON.parse(plain) as Entry), quotes: [...quotes] };
}

@Controller()
export class MemoryController {
  constructor(private readonly bus: Bus) {}

  @Endpoint('GET /v1/servers/{server}/memories', {
    role: 'viewer',
    summary: 'List or search the memories, with their owners and trust. The tool memory_update changes one.',
    query: memoryQuerySchema,
    returns: pageOf(memoryEntrySchema),
  })
  async listMemories(
    @TheCall() { bearer, server, query }: Call<never, typeof memoryQuerySchema>,
  ): Promise<Page<MemoryEntry>> {
    const request = { ...query, ...(await this.worldOf(server)), reader: bearer.principal };
    const { items, next } = await this.bus.request(browseMemories, server, request);
    return { items: items.map(quoting), next };
  }

  @Endpoint('GET /v1/servers/{server}/goals', {
    role: 'viewer',
    summary: `List the goal tree, parents first, up to ${MAX_GOALS} at a time`,
    query: goalQuerySchema,
    returns: pageOf(goalEntrySchema),
  })
  async listGoals(@TheCall() { bearer, server, query }: Call<never, typeof goalQuerySchema>): Promise<Page<GoalEntry>> {
    const page = { offset: Number(query.cursor ?? 0), limit: Math.min(query.limit, MAX_GOALS) };
    const request = { ...page, ...(await this.worldOf(server)), reader: bearer.principal, finished: query.finished };
    const { goals, total, path } = await this.bus.request(listGoals, server, request);
    const end = page.offset + page.limit;
    return {
      items: goals.map(({ goal, depth }) => quoting({ ...goal, depth, isNext: goal.id === path.at(-1)?.id })),
      next: end < total ? String(end) : null,
    };
  }

  @Endpoint('GET /v1/servers/{server}/map', {
    role: 'viewer',
    summary: 'List the tiles of the map that the bot has made',
    query: dimensionQuerySchema,
    returns: listTiles.output,
  })
  async getMap(
    @TheCall() { server, query }: Call<never, typeof dimensionQuerySchema>,
  ): Promise<OutputOf<typeof listTiles>> {
    return this.bus.request(listTiles, server, { ...query, ...(await this.worldOf(server)) });
  }

  @Endpoint('GET /v1/servers/{server}/map/tile', {
    role: 'viewer',
    summary: 'Show one tile of the map',
    query: tileQuerySchema,
    returns: getTile.output,
  })
  async getMapTile(
    @TheCall() { server, query }: Call<never, typeof tileQuerySchema>,
  ): Promise<OutputOf<typeof getTile>> {
    return this.bus.request(getTile, server, { ...query, ...(await this.worldOf(server)) });
  }

  @Endpoint('GET /v1/servers/{server}/map/places', {
    role: 'viewer',
    summary: 'List the remembered places and areas',
    query: placeQuerySchema,
    returns: listPlaces.output,
  })
  async listMapPlaces(
    @TheCall() { bearer, server, query }: Call<never, typeof placeQuerySchema>,
  ): Promise<OutputOf<typeof listPlaces>> {
    const request = { ...query, ...(await this.worldOf(server)), reader: bearer.principal };
    const { items } = await this.bus.request(listPlaces, server, request);
    const plain = items.map((place) => {
      const title = plainWording(place.title);
      return { ...place, title, trust: title === place.title ? place.trust : ('untrusted' as const) };
    });
    return { items: plain, next: null };
  }

  private worldOf(server: string): Promise<{ worldId: string }> {
    return this.bus.request(getWorldId, server, {});
  }
}
