import { Failure } from '@lodewright/contracts';
import {
  cellOfEntity,
  type CompoundTag,
  parseSnbt,
  type PlacedEntity,
  printPoint,
  printSnbt,
} from '@lodewright/minecraft';
import { Injectable } from '@nestjs/common';
import { NearbyEntities } from '../hazards/nearby-entities.ts';
import type { Edit, StoredEntity } from '../journal/edit.ts';
import { Decorations, type FoundEntity, itemsSincePlaced } from '../scans/decorations.ts';

/** The edit's record must fit in a message. */
const MAX_STORED_BYTES = 500_000;

/** Undefined if they are too much for the journal. */
export function toStored(entities: PlacedEntity[]): StoredEntity[] | undefined {
  const stored = entities.map(({ id, at, data }) => ({ id, at, data: printSnbt(data) }));
  return Buffer.byteLength(JSON.stringify(stored)) <= MAX_STORED_BYTES ? stored : undefined;
}

/** Takes away the item frames, paintings and armour stands that an edit placed, and brings back those that it took. */
@Injectable()
export class EntityUndo {
  constructor(
    private readonly decorations: Decorations,
    private readonly nearby: NearbyEntities,
  ) {}

  /** The edit's own that are still there. Throws if to go on would leave some behind or copy items. */
  async find(target: Edit, force: boolean): Promise<FoundEntity[]> {
    const { added = 0, removed = [] } = target.entities ?? {};
    const dimension = target.regions[0]?.dimension;
    if (added === 0 || dimension === undefined) return [];
    for (const region of target.regions) await this.nearby.awaitEntities(region);
    const found = await this.decorations.placedBy(dimension, target.id);
    if (force) return found;
    if (found.length < added && this.nearby.isBlind)
      throw new Failure(
        'needs_force',
        'That edit placed item frames or the like, which a paused server does not show, so nothing was undone. Try again when somebody is online. With force they stay.',
      );
    const changed = found.find((entity) => itemsSincePlaced(entity) !== 'same');
    if (removed.length > 0 && (changed || found.length < added))
      throw new Failure(
        'container_changed',
        `An item frame or armour stand that was moved ${changed ? `to ${printPoint(cellOfEntity(changed))} has changed` : 'is gone'}, so nothing was undone: restoring it would copy items. An operator can use force.`,
      );
    return found;
  }

  /** Before the blocks go, or a frame would drop off its wall. One that somebody has put their own things on stays. */
  async remove(found: FoundEntity[], undo: Edit): Promise<void> {
    const own = found.filter((entity) => itemsSincePlaced(entity) !== 'others');
    if (own.length < found.length) undo.spared = (undo.spared ?? 0) + found.length - own.length;
    if (own.length === 0) return;
    const removed = toStored(own);
    undo.entities = { added: 0, removed: removed ?? [] };
    for (const entity of own) await this.decorations.remove(entity);
    undo.notes.push(`It removed the ${own.length} item frames, paintings or stands that the edit placed.`);
    if (!removed) undo.notes.push('They are too many to keep, so an undo of this undo will not bring them back.');
  }

  async restore(target: Edit, undo: Edit): Promise<void> {
    for (const { id, at, data } of target.entities?.removed ?? []) {
      (undo.entities ??= { added: 0, removed: [] }).added++;
      const entity = { id, at, data: parseSnbt(data) as CompoundTag };
      await this.decorations.summon(target.regions[0]?.dimension ?? '', entity, undo.id);
    }
  }
}
