import nbt, { type NBT } from 'prismarine-nbt';
import { fullId } from '../game/version.ts';
import { compound, int, list, mergeInto, string, type Tag } from '../nbt/tag.ts';
import { toWire } from '../nbt/wire-nbt.ts';
import { chunkKey, chunkOf, chunkOfKey } from '../world/position.ts';
import { entityData } from './entity-data.ts';
import type { EntityHost } from './entity.ts';

/** Writes the region files under `entities`, for other programs to read. */
export class EntityFiles {
  /** By dimension and chunk. */
  private readonly written = new Map<string, Buffer>();

  constructor(private readonly game: EntityHost) {}

  /** `imported` are the chunks whose entities came from a saved world's files. */
  save(imported: Iterable<string> = []): void {
    const { folder, version, entities } = this.game;
    const occupied = folder.read<string[]>('entity-chunks') ?? [];
    const chunks = new Map<string, Tag[]>([...occupied, ...imported].map((key) => [key, []]));
    for (const entity of entities) {
      if (entity.type === 'player') continue;
      const key = `${entity.dimension.id} ${chunkKey(...chunkOf(entity.position))}`;
      const tags = chunks.get(key) ?? [];
      tags.push(mergeInto(entityData(entity), compound({ id: string(fullId(entity.type)) })));
      chunks.set(key, tags);
    }
    for (const [key, tags] of chunks) {
      const dimension = key.slice(0, key.indexOf(' '));
      const [x, z] = chunkOfKey(key.slice(dimension.length + 1));
      const data = compound({
        DataVersion: int(version.data.version.dataVersion ?? 0),
        Position: { type: 'intArray', value: [int(x), int(z)] },
        Entities: list(tags),
      });
      const bytes = nbt.writeUncompressed(toWire(data) as NBT);
      if (!this.written.get(key)?.equals(bytes)) folder.regions.write(dimension, x, z, bytes, 'entities');
      if (tags.length > 0) this.written.set(key, bytes);
      else this.written.delete(key);
    }
    folder.write('entity-chunks', [...this.written.keys()]);
  }
}
