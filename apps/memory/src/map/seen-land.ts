import {
  type InputOf,
  listSeenChunks,
  listSeenRegions,
  MAX_SEEN_REGIONS,
  type OutputOf,
  SEEN_ROWS,
} from '@lodewright/contracts';
import { Handles } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { Database } from '../database.ts';

type Regions = OutputOf<typeof listSeenRegions>;
type Chunks = OutputOf<typeof listSeenChunks>;

/** What bots have seen from above, for the map of a server whose files cannot be read. */
@Injectable()
export class SeenLand {
  constructor(private readonly db: Database) {}

  @Handles(listSeenRegions)
  async regions({ worldId }: InputOf<typeof listSeenRegions>): Promise<Regions> {
    const regions = await this.db.$queryRaw<Regions['regions']>`
      SELECT dimension, x >> 5 AS x, z >> 5 AS z, json_build_object('x', min(x), 'z', min(z)) AS "from",
        json_build_object('x', max(x), 'z', max(z)) AS "to", (extract(epoch FROM max(seen_at)) * 1000)::float8 AS "seenAt"
      FROM lodewright_memory.chunks WHERE world_id = ${worldId} AND seen_at IS NOT NULL
      GROUP BY 1, 2, 3 ORDER BY max(seen_at) DESC LIMIT ${MAX_SEEN_REGIONS}`;
    return { regions };
  }

  @Handles(listSeenChunks)
  async chunks({ worldId, dimension, x, z }: InputOf<typeof listSeenChunks>): Promise<Chunks> {
    const chunks = await this.db.$queryRaw<Chunks['chunks']>`
      SELECT x, z, (survey->>'height')::int AS height, survey->>'biome' AS biome, survey->>'surface' AS surface, columns
      FROM lodewright_memory.chunks WHERE world_id = ${worldId} AND dimension = ${dimension} AND survey IS NOT NULL
        AND x >= ${x} AND x < ${x + 32} AND z >= ${z} AND z < ${z + SEEN_ROWS}`;
    return { chunks };
  }
}
