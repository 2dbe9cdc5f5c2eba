import { loadEntityData } from '../entities/entity-data.ts';
import { Entity, type EntityHost } from '../entities/entity.ts';
import { own, shortId } from '../game/version.ts';
import { child, type Compound, elementsOf, stringOf, uuidOf } from '../nbt/tag.ts';
import type { Dimension } from '../world/dimension.ts';
import { chunkKey } from '../world/position.ts';
import type { ChunkImport } from './chunk-import.ts';
import type { RegionReader } from './region-reader.ts';
import type { SavedWorld } from './saved-world.ts';

interface Waiting {
  key: string;
  dimension: Dimension;
  reader: RegionReader;
  chunk: [x: number, z: number];
}

/** Brings in a saved chunk's entities when it is first loaded. From then on they are in the server's own save. */
export class EntityImport {
  /** Whether the world came with entities, and so needs no animals of ours. */
  readonly hasAny: boolean;
  readonly done: Set<string>;
  private readonly waiting = new Set<Waiting>();

  constructor(
    private readonly game: EntityHost,
    world: SavedWorld,
    private readonly chunks: ChunkImport,
  ) {
    this.done = game.folder.read<Set<string>>('imported-entities') ?? new Set();
    for (const dimension of game.dimensions.values()) {
      const reader = world.reader(dimension.id, 'entities');
      for (const { x, z } of reader.regions().flat()) {
        const key = `${dimension.id} ${chunkKey(x, z)}`;
        if (!this.done.has(key)) this.waiting.add({ key, dimension, reader, chunk: [x, z] });
      }
    }
    this.hasAny = this.done.size + this.waiting.size > 0;
  }

  catchUp(): void {
    for (const waiting of this.waiting) {
      const { key, dimension, reader, chunk } = waiting;
      if (!dimension.isLoaded(chunk)) continue;
      this.waiting.delete(waiting);
      this.done.add(key);
      try {
        for (const data of this.chunks.data(reader.read(...chunk), 'Entities')) this.add(dimension, data);
      } catch (error) {
        this.chunks.warn(`The entities of chunk ${chunk.join(', ')} cannot be read: ${(error as Error).message}`);
      }
    }
  }

  save(): void {
    this.game.folder.write('imported-entities', this.done);
  }

  private add(dimension: Dimension, data: Compound): void {
    const { game } = this;
    // Nothing rides here, so a passenger stands where it sat.
    for (const rider of elementsOf(child(data, 'Passengers')))
      if (rider.type === 'compound') this.add(dimension, rider);
    data.value.delete('Passengers');
    const type = namesOf(data).find((name) => own(game.version.data.entitiesByName, name));
    if (!type) {
      const id = stringOf(child(data, 'id'));
      return this.chunks.warn(`Minecraft ${game.version.name} has no entity ${id}, which is left out`);
    }
    const entity = new Entity(game, type, dimension, game.spawn, uuidOf(child(data, 'UUID')));
    loadEntityData(entity, data);
    game.entities.add(entity);
  }
}

/** Its saved name, then what that became: boats were split by wood in 1.21.2, and potions by kind in 1.21.5. */
function namesOf(data: Compound): string[] {
  const name = shortId(stringOf(child(data, 'id')) ?? '');
  const wood = stringOf(child(data, 'Type')) ?? 'oak';
  if (name === 'potion') return [name, shortId(stringOf(child(child(data, 'Item'), 'id')) ?? ''), 'splash_potion'];
  return /^(chest_)?boat$/.test(name)
    ? [name, `${wood}_${wood === 'bamboo' ? name.replace('boat', 'raft') : name}`]
    : [name];
}
