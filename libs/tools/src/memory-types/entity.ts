import { Failure, locateEntity } from '@lodewright/contracts';
import { z } from 'zod';
import { knownId, uuid, wording } from '../text-kinds.ts';
import { defineMemoryType } from './memory-type.ts';

export const entity = defineMemoryType({
  input: z
    .union([z.guid(), z.strictObject({ uuid: z.guid() })], "expected an entity's UUID, as query_entities gives it")
    .describe("An entity's UUID"),
  shown: z.object({
    uuid: uuid(),
    type: knownId().nullable(),
    x: z.number(),
    y: z.number(),
    z: z.number(),
    dimension: knownId(),
    loaded: z.boolean().describe('False when it is unloaded or dead. The position is then where it was last seen.'),
    seenAt: wording(),
  }),

  async save(input, ask) {
    const uuid = (typeof input === 'string' ? input : input.uuid).toLowerCase();
    const { entity } = await ask(locateEntity, { uuid });
    if (!entity) throw new Failure('entity_not_found', 'No loaded entity has that UUID. query_entities lists them.');
    return { uuid, ...entity, loaded: true, seenAt: new Date().toISOString() };
  },

  describe: ({ x, y, z, dimension, type }) => ({ place: { x, y, z, dimension }, words: `entity ${type ?? ''}` }),

  async refresh(saved, ask) {
    const { entity } = await ask(locateEntity, { uuid: saved.uuid }).catch(() => ({ entity: null }));
    return entity
      ? { ...saved, ...entity, loaded: true, seenAt: new Date().toISOString() }
      : { ...saved, loaded: false };
  },
});
