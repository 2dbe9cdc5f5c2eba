import {
  getTile,
  type InputOf,
  listTiles,
  MAX_TILES,
  type OutputOf,
  type Survey,
  TILE_CHUNKS,
} from '@lodewright/contracts';
import { Handles } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { Database } from '../database.ts';

const SHIFT = Math.log2(TILE_CHUNKS);

type Tile = OutputOf<typeof getTile>;
interface Row {
  cell: number;
  survey: Omit<Survey, 'x' | 'z' | 'notable'> | null;
  unreachable: boolean;
}

/** The map in squares that are small enough to fetch only where somebody looks, and only when they change. */
@Injectable()
export class Tiles {
  constructor(private readonly db: Database) {}

  @Handles(listTiles)
  async list({ worldId, dimension }: InputOf<typeof listTiles>): Promise<OutputOf<typeof listTiles>> {
    const rows = await this.db.$queryRaw<{ dimension: string; x: number; z: number; chunks: number; at: Date }[]>`
      SELECT dimension, x >> ${SHIFT}::int AS x, z >> ${SHIFT}::int AS z, count(seen_at)::int AS chunks,
        max(greatest(seen_at, unreachable_at)) AS at
      FROM lodewright_memory.chunks WHERE world_id = ${worldId} GROUP BY 1, 2, 3 ORDER BY at DESC`;
    return {
      dimensions: [...new Set(rows.map((row) => row.dimension))].sort(),
      tiles: rows
        .filter((row) => row.dimension === dimension)
        .slice(0, MAX_TILES)
        .map(({ x, z, chunks, at }) => ({ x, z, chunks, changedAt: at.toISOString() })),
    };
  }

  @Handles(getTile)
  async get({ worldId, dimension, x, z }: InputOf<typeof getTile>): Promise<Tile> {
    const [west, north] = [x * TILE_CHUNKS, z * TILE_CHUNKS];
    const rows = await this.db.$queryRaw<Row[]>`
      SELECT (z - ${north}::int) * ${TILE_CHUNKS}::int + x - ${west}::int AS cell, survey - 'notable' AS survey,
        unreachable_at IS NOT NULL AS unreachable
      FROM lodewright_memory.chunks WHERE world_id = ${worldId} AND dimension = ${dimension}
        AND x >= ${west} AND x < ${west + TILE_CHUNKS} AND z >= ${north} AND z < ${north + TILE_CHUNKS}`;
    const names = new Map<string, number>();
    const indexOf = (name: string): number => names.get(name) ?? names.set(name, names.size).size - 1;
    const chunks = rows.flatMap(({ cell, survey }): Tile['chunks'] =>
      survey ? [[cell, survey.height, survey.water, indexOf(survey.surface), indexOf(survey.biome)]] : [],
    );
    return {
      names: [...names.keys()],
      chunks,
      unreachable: rows.filter((row) => row.unreachable).map(({ cell }) => cell),
    };
  }
}
