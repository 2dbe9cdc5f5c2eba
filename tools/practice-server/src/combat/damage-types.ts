import type { Entity } from '../entities/entity.ts';
import { type Text, translate } from '../text/text.ts';
import type { Position } from '../world/position.ts';

export interface Cause {
  /** An entry of the game's `damage_type` registry, without the namespace. */
  type: string;
  attacker?: Entity;
  /** What dealt it for the attacker, such as an arrow. */
  direct?: Entity;
  /** Where the knockback comes from, if not from the attacker. */
  from?: Position;
}

export const FIRE = ['in_fire', 'on_fire', 'lava', 'hot_floor', 'campfire', 'fireball'];
export const BLAST = ['explosion', 'player_explosion'];
/** Even a creative player takes these. */
export const UNSTOPPABLE = ['generic_kill', 'out_of_world'];
// prettier-ignore
export const IGNORES_ARMOUR = [
  ...UNSTOPPABLE, 'on_fire', 'in_wall', 'cramming', 'drown', 'fly_into_wall', 'generic', 'wither', 'dragon_breath',
  'starve', 'fall', 'freeze', 'stalagmite', 'magic', 'indirect_magic', 'sonic_boom', 'outside_border',
];
const MESSAGE_IDS: Record<string, string> = {
  mob_attack: 'mob',
  player_attack: 'player',
  player_explosion: 'explosion.player',
};

export function deathMessage(victim: Entity, { type, attacker }: Cause): Text {
  if (type === 'fall' && victim.fallDistance > 5) return translate('death.fell.accident.generic', victim.displayName);
  const key = `death.attack.${MESSAGE_IDS[type] ?? type.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase())}`;
  const wording = victim.game.version.wording(key);
  const needsAttacker = wording?.includes('%2$s');
  if (!wording || (needsAttacker && !attacker)) return translate('death.attack.generic', victim.displayName);
  return translate(key, victim.displayName, ...(needsAttacker && attacker ? [attacker.displayName] : []));
}
