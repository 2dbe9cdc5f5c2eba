import { heal, hurt } from '../combat/damage.ts';
import type { Version } from '../game/version.ts';
import { feed } from '../players/hunger.ts';
import { Player } from '../players/player.ts';
import type { Effect, Entity } from './entity.ts';

const SHOW_PARTICLES_AND_ICON = 0b110;
/** Healing hurts them, and harming heals them. */
const UNDEAD = /zombi|skeleton|^(husk|drowned|stray|bogged|phantom|wither|zoglin)$/;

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
  for (const [name, effect] of entity.effects) {
    if (entity.health > 0) apply(entity, name, effect);
    if (effect.duration > 0 && --effect.duration === 0) removeEffect(entity, name);
  }
}

function apply(entity: Entity, name: string, { amplifier, duration }: Effect): void {
  const clock = duration < 0 ? entity.game.level.gameTime : duration;
  const every = (ticks: number): boolean => clock % Math.max(1, ticks >> amplifier) === 0;
  if (name === 'regeneration' && every(50)) heal(entity, 1);
  if (name === 'poison' && every(25) && entity.health > 1) hurt(entity, 1, { type: 'magic' });
  if (name === 'wither' && every(40)) hurt(entity, 1, { type: 'wither' });
  if (name === 'instant_health' || name === 'instant_damage') {
    if ((name === 'instant_health') !== UNDEAD.test(entity.type)) heal(entity, Math.max(0, 4 << amplifier));
    else hurt(entity, 6 << amplifier, { type: 'magic' });
  }
  if (!(entity instanceof Player)) return;
  if (name === 'hunger') entity.exert(0.005 * (amplifier + 1));
  if (name === 'saturation') feed(entity.hunger, amplifier + 1, 2 * (amplifier + 1));
}
