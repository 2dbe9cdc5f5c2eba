import { fullId } from '../game/version.ts';
import { itemFromTag, itemToTag } from '../items/item-stack.ts';
import {
  byte,
  child,
  compound,
  type Compound,
  double,
  elementsOf,
  float,
  int,
  list,
  mergeInto,
  numberOf,
  short,
  string,
  stringOf,
  type Tag,
  uuidTag,
} from '../nbt/tag.ts';
import { textFromTag } from '../text/text-parser.ts';
import { storedText } from '../text/text-writer.ts';
import { effectId } from './effects.ts';
import { type Effect, Entity, type EntityHost } from './entity.ts';

export interface SavedEntity {
  type: string;
  uuid: string;
  dimension: string;
  data: Compound;
  effects: Map<string, Effect>;
}

const OWN_KEYS = [
  'id',
  'UUID',
  'Pos',
  'Motion',
  'Rotation',
  'OnGround',
  'CustomName',
  'Tags',
  'ActiveEffects',
  'active_effects',
];

/** An entity's NBT, as `data get entity` shows it. */
export function entityData(entity: Entity): Compound {
  const { version } = entity.game;
  const { position, velocity, rotation, customName, tags, item } = entity;
  const defaults = compound({
    ...(version.atLeast('1.21.5') ? { fall_distance: double(0) } : { FallDistance: float(0) }),
    Invulnerable: byte(0),
    PortalCooldown: int(0),
    ...(entity.isLiving && {
      AbsorptionAmount: float(0),
      HurtTime: short(0),
      HurtByTimestamp: int(0),
      DeathTime: short(0),
      FallFlying: byte(0),
      Brain: compound({ memories: compound() }),
    }),
  });
  const current = compound({
    UUID: uuidTag(entity.uuid),
    Pos: list([position.x, position.y, position.z].map(double)),
    Motion: list([velocity.x, entity.onGround ? -0.0784000015258789 : velocity.y, velocity.z].map(double)),
    Rotation: list([rotation.yaw, rotation.pitch].map(float)),
    Fire: short(entity.fire || (entity.type === 'player' ? -20 : -1)),
    Air: short(entity.air),
    OnGround: byte(entity.onGround),
    Health: entity.isLiving ? float(entity.health) : undefined,
    CustomName: customName && storedText(customName, version),
    Tags: tags.size > 0 ? list([...tags].map(string)) : undefined,
    Item: item && itemToTag(item, version),
    [version.atLeast('1.20.2') ? 'active_effects' : 'ActiveEffects']: effectsTag(entity),
  });
  return mergeInto(mergeInto(defaults, entity.otherData), current);
}

function effectsTag({ effects, game: { version } }: Entity): Tag | undefined {
  const tags = [...effects].map(([name, { amplifier, duration, particles }]) =>
    version.atLeast('1.20.2')
      ? compound({
          id: string(fullId(name)),
          amplifier: amplifier > 0 ? byte(amplifier) : undefined,
          duration: int(duration),
          show_particles: particles ? undefined : byte(0),
          show_icon: byte(particles),
        })
      : compound({
          Id: int(effectId(name, version) ?? 0),
          Amplifier: byte(amplifier),
          Duration: int(duration),
          Ambient: byte(0),
          ShowParticles: byte(particles),
          ShowIcon: byte(particles),
        }),
  );
  return tags.length > 0 ? list(tags) : undefined;
}

/** Replaces an entity's NBT. Its UUID and effects stay. */
export function loadEntityData(entity: Entity, data: Compound): void {
  const { version } = entity.game;
  const numbers = (key: string): (number | undefined)[] => elementsOf(child(data, key)).map(numberOf);
  const [x = entity.position.x, y = entity.position.y, z = entity.position.z] = numbers('Pos');
  const [yaw = 0, pitch = 0] = numbers('Rotation');
  entity.position = { x, y, z };
  entity.rotation = { yaw, pitch };
  const [dx = 0, dy = 0, dz = 0] = numbers('Motion');
  entity.velocity = { x: dx, y: dy, z: dz };
  entity.fire = Math.max(0, numberOf(child(data, 'Fire')) ?? 0);
  entity.air = numberOf(child(data, 'Air')) ?? entity.air;
  entity.customName = textFromTag(child(data, 'CustomName'), version);
  entity.tags = new Set(elementsOf(child(data, 'Tags')).flatMap((tag) => stringOf(tag) ?? []));
  entity.otherData = structuredClone(data);
  for (const key of OWN_KEYS) entity.otherData.value.delete(key);
  if (entity.isLiving) entity.health = numberOf(child(data, 'Health')) ?? entity.health;
  if (entity.type === 'item') {
    entity.item = itemFromTag(child(data, 'Item'), version);
    entity.otherData.value.delete('Item');
  }
}

export function savedEntity(entity: Entity): SavedEntity {
  const { type, uuid, dimension, effects } = entity;
  return { type, uuid, dimension: dimension.id, data: entityData(entity), effects };
}

export function applySaved(entity: Entity, saved: SavedEntity): void {
  loadEntityData(entity, saved.data);
  entity.dimension = entity.game.dimensions.get(saved.dimension) ?? entity.dimension;
  entity.effects = saved.effects;
}

export function restoreEntity(game: EntityHost, saved: SavedEntity): void {
  const entity = new Entity(game, saved.type, game.overworld, game.spawn, saved.uuid);
  applySaved(entity, saved);
  game.entities.add(entity);
}
