import { browseMemories, type InputOf, listPlaces, MAX_PLACES, type OutputOf, toPage } from '@lodewright/contracts';
import { Handles, Postgres, storable } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { Database } from '../database.ts';
import { Search } from '../search/search.ts';
import { memoriesVisibleTo, visibleInSql } from '../visibility.ts';
import { view } from '../memory-view.ts';

const MAX_FOUND = 50;
const MAX_ID = 2 ** 31 - 1;

type Places = OutputOf<typeof listPlaces>;

type Area = NonNullable<OutputOf<typeof browseMemories>['items'][number]['area']>;

function areaIn(value: unknown): Area | null {
  const { from, to } = (value as { location?: Partial<Area> } | null)?.location ?? {};
  return from && to ? { from, to } : null;
}

/** Memories as a person leafs through them: whole, and in pages. */
@Injectable()
export class Browsing {
  constructor(
    private readonly db: Database,
    private readonly postgres: Postgres,
    private readonly search: Search,
  ) {}

  @Handles(browseMemories)
  async browse(request: InputOf<typeof browseMemories>): Promise<OutputOf<typeof browseMemories>> {
    const { worldId, reader, kind, limit, cursor } = request;
    const query = storable(request.query?.trim());
    const found = query
      ? await this.search.search({ worldId, reader, kind, query, tags: [], limit: Math.min(limit, MAX_FOUND) })
      : undefined;
    const best = found?.memories.map(({ id }) => id);
    const rows = await this.db.memory.findMany({
      where: {
        worldId,
        kind,
        ...memoriesVisibleTo(reader),
        id: best ? { in: best } : { lt: Math.min(Number(cursor ?? MAX_ID), MAX_ID) },
      },
      omit: { value: true },
      orderBy: { id: 'desc' },
      take: limit + 1,
    });
    if (best) rows.sort((a, b) => best.indexOf(a.id) - best.indexOf(b.id));
    const named = await this.db.memory.findMany({
      where: { id: { in: rows.flatMap(({ id, shelf, kind }) => (shelf === 'named' && kind === 'place' ? id : [])) } },
      select: { id: true, value: true },
    });
    const areas = new Map(named.map(({ id, value }) => [id, areaIn(value)]));
    const page = toPage(
      rows,
      limit,
      (row) => row.id,
      (row) => ({ ...view({ ...row, value: null }), area: areas.get(row.id) ?? null }),
    );
    return best ? { ...page, next: null } : page;
  }

  @Handles(listPlaces)
  async places({ worldId, reader, dimension, x, z }: InputOf<typeof listPlaces>): Promise<Places> {
    const values: unknown[] = [worldId, dimension, x, z];
    const { rows } = await this.postgres.pool.query<Places['items'][number]>(
      `SELECT id, title, x, y, z, trust,
         CASE shelf WHEN 'named' THEN 'named' WHEN 'place' THEN 'landmark' ELSE 'note' END AS kind,
         CASE WHEN value->'location' ? 'from' THEN (value->'location') - 'dimension' END AS area
       FROM lodewright_memory.memories
       WHERE world_id = $1 AND dimension = $2 AND kind <> 'event' AND (shelf IS DISTINCT FROM 'place' OR 'valid' = ANY(tags))
         ${visibleInSql(reader, (id) => `$${values.push(id)}`)}
       ORDER BY shelf IS DISTINCT FROM 'named', point(x, z) <-> point($3, $4) LIMIT ${MAX_PLACES}`,
      values,
    );
    return { items: rows, next: null };
  }
}
