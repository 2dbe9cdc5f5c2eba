import { hurt } from '../combat/damage.ts';
import { discard } from '../combat/death.ts';
import { explode } from '../combat/explosion.ts';
import { endure } from '../combat/hazards.ts';
import type { Entity } from '../entities/entity.ts';
import { isNight } from '../game/daylight.ts';
import { child, elementsOf } from '../nbt/tag.ts';
import type { Player } from '../players/player.ts';
import { grown, overlaps } from '../world/box.ts';
import { distance, plus, type Position } from '../world/position.ts';
import { isInSight, seesSky } from '../world/sight.ts';
import { SPECIES } from './species.ts';
import { walk } from './walking.ts';

interface Mind {
  target?: Player;
  stroll?: { goal: Position; until: number };
  nextBlow: number;
  swell: number;
  swelling: boolean;
}

/** Mobs further than this from every player stand still, so that an idle tick costs next to nothing. */
const ACTIVE_RANGE = { monster: 64, animal: 32 };
const FUSE_TICKS = 30;
const PANIC_TICKS = 60;
const ARM_LENGTH = 0.83;
const minds = new WeakMap<Entity, Mind>();

export function tickMob(mob: Entity): void {
  const { game } = mob;
  const species = SPECIES[mob.type];
  if (game.level.difficulty === 'peaceful' && mob.isHostile) return discard(mob);
  if (!species || mob.nearestPlayer() > ACTIVE_RANGE[species.followRange ? 'monster' : 'animal']) return;
  const around = endure(mob);
  if (mob.type === 'zombie') catchSun(mob);
  if (mob.health <= 0 || mob.isMarked('NoAI')) return;

  const mind = minds.get(mob) ?? { nextBlow: 0, swell: 0, swelling: false };
  minds.set(mob, mind);
  if (species.followRange) chooseTarget(mob, mind, species.followRange);
  if (mob.type === 'zombie') strike(mob, mind);
  if (mob.type === 'creeper' && burnFuse(mob, mind)) return explode(mob, mob.isMarked('powered') ? 6 : 3);
  const panics = !species.followRange && game.level.gameTime - mob.lastHurt.tick < PANIC_TICKS;
  const goal = mind.swelling ? undefined : (mind.target?.position ?? stroll(mob, mind, panics));
  walk(mob, species, around.includes('water') || around.includes('lava'), goal, panics ? 1.4 : 1);
}

function catchSun(zombie: Entity): void {
  const { game, dimension, otherData } = zombie;
  if (Math.random() > 0.04 || isNight(game.level) || game.level.weather !== 'clear' || dimension !== game.overworld)
    return;
  const helmet = child(child(otherData, 'equipment'), 'head') ?? elementsOf(child(otherData, 'ArmorItems'))[3];
  if (!child(helmet, 'id') && seesSky(dimension, zombie.eyes)) zombie.fire = Math.max(zombie.fire, 160);
}

/** A monster must see a player to take up the chase, but not to keep it up. */
function chooseTarget(mob: Entity, mind: Mind, range: number): void {
  const { game, dimension, position } = mob;
  const isPrey = (player: Player): boolean =>
    player.isMortal &&
    player.health > 0 &&
    player.dimension === dimension &&
    distance(player.position, position) <= range;
  if (mind.target && !(game.entities.has(mind.target) && isPrey(mind.target))) mind.target = undefined;
  if (mind.target || (game.level.gameTime + mob.id) % 10 !== 0) return;
  mind.target = game.players
    .filter(isPrey)
    .sort((a, b) => distance(a.position, position) - distance(b.position, position))
    .find((player) => isInSight(dimension, mob.eyes, player.eyes));
}

function strike(zombie: Entity, mind: Mind): void {
  const [{ target }, now] = [mind, zombie.game.level.gameTime];
  if (!target || now < mind.nextBlow || !overlaps(grown(zombie.box, ARM_LENGTH, 0), target.box)) return;
  if (!isInSight(zombie.dimension, zombie.eyes, target.eyes)) return;
  mind.nextBlow = now + 20;
  zombie.broadcast('animation', { entityId: zombie.id, animation: 0 });
  hurt(target, 3, { type: 'mob_attack', attacker: zombie });
}

/** A creeper swells from 3 blocks away, and calms down beyond 7 or out of sight. True when it goes off. */
function burnFuse(creeper: Entity, mind: Mind): boolean {
  const { target } = mind;
  const isNear = target && distance(target.position, creeper.position) < (mind.swelling ? 7 : 3);
  mind.swelling =
    creeper.isMarked('ignited') || Boolean(isNear && isInSight(creeper.dimension, creeper.eyes, target.eyes));
  mind.swell = Math.max(0, mind.swell + (mind.swelling ? 1 : -1));
  creeper.show('swelling', mind.swelling ? 1 : -1);
  return mind.swell >= FUSE_TICKS;
}

function stroll(mob: Entity, mind: Mind, panics: boolean): Position | undefined {
  const now = mob.game.level.gameTime;
  if (mind.stroll && (now > mind.stroll.until || distance(mind.stroll.goal, mob.position) < 1)) mind.stroll = undefined;
  if (!mind.stroll && (panics || Math.random() < 1 / 120)) {
    const offset = { x: Math.random() * 16 - 8, y: 0, z: Math.random() * 16 - 8 };
    mind.stroll = { goal: plus(mob.position, offset), until: now + 60 };
  }
  return mind.stroll?.goal;
}
