import {
  countChunks,
  type InputOf,
  listChunks,
  type MapChunk,
  markUnreachable,
  type OutputOf,
  recordChunks,
} from '@lodewright/contracts';
import { Handles } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { Database } from '../database.ts';

// A chunk takes up to about 400 bytes, and a message holds 1 MB.
const PAGE = 2_000;

@Injectable()
export class Chunks {
  constructor(private readonly db: Database) {}

  @Handles(recordChunks)
  async record({ worldId, dimension, chunks }: InputOf<typeof recordChunks>): Promise<OutputOf<typeof recordChunks>> {
    // Postgres leaves xmax at 0 in a row that was inserted, and not in one that was updated.
    const rows = await this.db.$queryRaw<{ added: boolean }[]>`
      INSERT INTO lodewright_memory.chunks (world_id, dimension, x, z, survey, columns, seen_at)
      SELECT DISTINCT ON (3, 4) ${worldId}, ${dimension}, (seen->>'x')::int, (seen->>'z')::int,
        seen - 'x' - 'z' - 'columns', seen->>'columns', now()
      FROM jsonb_array_elements(${JSON.stringify(chunks)}::jsonb) AS seen
      ON CONFLICT (world_id, dimension, x, z) DO UPDATE
        SET survey = excluded.survey, columns = excluded.columns, seen_at = excluded.seen_at
      RETURNING xmax = 0 AS added`;
    return { added: rows.filter(({ added }) => added).length };
  }

  @Handles(markUnreachable)
  async markUnreachable(key: InputOf<typeof markUnreachable>): Promise<OutputOf<typeof markUnreachable>> {
    const update = { unreachableAt: new Date() };
    await this.db.chunk.upsert({ where: { worldId_dimension_x_z: key }, create: { ...key, ...update }, update });
    return {};
  }

  @Handles(listChunks)
  async list({
    worldId,
    dimension,
    from,
    to,
    after,
  }: InputOf<typeof listChunks>): Promise<OutputOf<typeof listChunks>> {
    const rows = await this.db.chunk.findMany({
      where: {
        worldId,
        dimension,
        x: { gte: Math.max(from.x, after?.x ?? from.x), lte: to.x },
        z: { gte: from.z, lte: to.z },
        NOT: after && { x: after.x, z: { lte: after.z } },
      },
      omit: { columns: true },
      orderBy: [{ x: 'asc' }, { z: 'asc' }],
      take: PAGE,
    });
    const last = rows[PAGE - 1];
    return {
      chunks: rows.map(({ x, z, survey, unreachableAt }) => ({
        x,
        z,
        survey: survey as MapChunk['survey'],
        unreachable: unreachableAt !== null,
      })),
      next: last ? { x: last.x, z: last.z } : null,
    };
  }

  @Handles(countChunks)
  async count({ worldId }: InputOf<typeof countChunks>): Promise<OutputOf<typeof countChunks>> {
    return { chunks: await this.db.chunk.count({ where: { worldId, seenAt: { not: null } } }) };
  }
}
