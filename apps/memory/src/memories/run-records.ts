import { type InputOf, type Memory, type OutputOf, removeRunRecords } from '@lodewright/contracts';
import { Handles } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { Database } from '../database.ts';

@Injectable()
export class RunRecords {
  constructor(private readonly db: Database) {}

  @Handles(removeRunRecords)
  remove(where: InputOf<typeof removeRunRecords>): Promise<OutputOf<typeof removeRunRecords>> {
    const { worldId } = where;
    return this.db.writing(worldId, async (db) => {
      const named = await db.memory.findMany({ where: { ...where, shelf: 'named' }, select: { value: true } });
      const ids = (await db.goal.findMany({ where, select: { id: true } })).map(({ id }) => id);
      const [memories, goals] = [await db.memory.deleteMany({ where }), await db.goal.deleteMany({ where })];
      // Steps that somebody else put under them stay, as goals of their own.
      await db.goal.updateMany({ where: { worldId, parent: { in: ids } }, data: { parent: null } });
      return {
        memories: memories.count,
        goals: goals.count,
        named: named.map(({ value }) => value as Memory['value']),
      };
    });
  }
}
