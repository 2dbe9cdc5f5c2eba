import {
  Failure,
  type InputOf,
  listNamedMemories,
  type NamedMemory,
  type OutputOf,
  type Principal,
  saveNamedMemory,
  toPage,
} from '@lodewright/contracts';
import { Handles, SettingsStore } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { Database } from '../database.ts';
import type { NamedMemory as Row } from '../generated/client.ts';

function view(row: Row): NamedMemory {
  return {
    name: row.name,
    location: row.value as NamedMemory['location'],
    savedBy: row.savedBy as Principal,
    trusted: row.trusted,
    savedAt: row.savedAt.toISOString(),
  };
}

@Injectable()
export class NamedMemories {
  constructor(
    private readonly db: Database,
    private readonly settings: SettingsStore,
  ) {}

  @Handles(saveNamedMemory)
  save(memory: InputOf<typeof saveNamedMemory>): Promise<OutputOf<typeof saveNamedMemory>> {
    const { worldId, name, savedBy, trusted } = memory;
    const limit = this.settings.current.memory['max-named-per-player'];
    return this.db.$transaction(async (db) => {
      // One writer in a world at a time, so that the limit holds and `replaced` is what was really there.
      await db.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${`lodewright.named.${worldId}`}))`;
      const where = { worldId_name: { worldId, name } };
      const replaced = await db.namedMemory.findUnique({ where });
      if (replaced && savedBy.role === 'vote-winner' && replaced.ownerId !== savedBy.id) {
        throw new Failure(
          'refused',
          "That name is somebody else's memory, which a vote winner cannot replace. Choose another name.",
        );
      }
      if ((await db.namedMemory.count({ where: { worldId, ownerId: savedBy.id, name: { not: name } } })) >= limit) {
        throw new Failure(
          'memory_full',
          `You have ${limit} named memories, the most allowed. Save over one, or raise memory.max-named-per-player.`,
        );
      }
      const data = {
        type: 'location',
        value: memory.location,
        ownerId: savedBy.id,
        savedBy,
        trusted,
        savedAt: new Date(),
      };
      const saved = await db.namedMemory.upsert({ where, create: { worldId, name, ...data }, update: data });
      return { saved: view(saved), replaced: replaced && view(replaced) };
    });
  }

  @Handles(listNamedMemories)
  async list({
    worldId,
    limit,
    cursor,
  }: InputOf<typeof listNamedMemories>): Promise<OutputOf<typeof listNamedMemories>> {
    const rows = await this.db.namedMemory.findMany({
      where: { worldId, id: { gt: BigInt(cursor ?? 0) } },
      orderBy: { id: 'asc' },
      take: limit + 1,
    });
    return toPage(rows, limit, (row) => row.id, view);
  }
}
