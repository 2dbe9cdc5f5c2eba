import type { Version } from '../game/version.ts';
import { Player } from '../players/player.ts';
import type { Effect, Entity } from './entity.ts';

const SHOW_PARTICLES_AND_ICON = 0b110;

/** minecraft-data spells effects like `JumpBoost`, and has its own name for `unluck`. */
export function effectId(name: string, version: Version): number | undefined {
  const spelled = (effect: string): string =>
    effect
      .replace(/\B[A-Z]/g, '_$&')
      .toLowerCase()
      .replace('bad_luck', 'unluck');
  return version.data.effectsArray.find((effect) => spelled(effect.name) === name)?.id;
}

/** False if the entity cannot have effects, or already has a stronger or longer one. */
export function addEffect(entity: Entity, name: string, effect: Effect): boolean {
  const present = entity.effects.get(name);
  const length = ({ duration }: Effect): number => (duration < 0 ? Number.MAX_SAFE_INTEGER : duration);
  if (!entity.isLiving || (present && (effect.amplifier - present.amplifier || length(effect) - length(present)) <= 0))
    return false;
  entity.effects.set(name, { ...effect });
  if (entity instanceof Player) sendEffect(entity, name, effect);
  return true;
}

export function sendEffect(
  { connection, id, game }: Player,
  name: string,
  { amplifier, duration, particles }: Effect,
): void {
  const flags = particles ? SHOW_PARTICLES_AND_ICON : 0;
  const level = game.version.atLeast('1.20.5') ? amplifier : (amplifier << 24) >> 24;
  connection.send('entity_effect', {
    entityId: id,
    effectId: effectId(name, game.version),
    amplifier: level,
    duration,
    flags,
    hideParticles: flags,
  });
}

export function removeEffect(entity: Entity, name: string): boolean {
  if (!entity.effects.delete(name)) return false;
  if (entity instanceof Player)
    entity.connection.send('remove_entity_effect', {
      entityId: entity.id,
      effectId: effectId(name, entity.game.version),
    });
  return true;
}

export function tickEffects(entity: Entity): void {
  for (const [name, effect] of entity.effects)
    if (effect.duration > 0 && --effect.duration === 0) removeEffect(entity, name);
}
