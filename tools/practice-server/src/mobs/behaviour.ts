import { hurt } from '../combat/damage.ts';
import { discard } from '../combat/death.ts';
import { explode } from '../combat/explosion.ts';
import { endure } from '../combat/hazards.ts';
import type { Entity } from '../entities/entity.ts';
import { isNight } from '../game/daylight.ts';
import { child, elementsOf } from '../nbt/tag.ts';
import { type Player, playersWith } from '../players/player.ts';
import { grown, overlaps } from '../world/box.ts';
import { daylight } from '../world/light.ts';
import { blockAt, distance, plus, type Position, scaled } from '../world/position.ts';
import { isInSight, seesSky } from '../world/sight.ts';
import { shoot } from './arrows.ts';
import { SPECIES, type Species } from './species.ts';
import { walk } from './walking.ts';

interface Mind {
  target?: Player;
  stroll?: { goal: Position; until: number };
  nextBlow: number;
  /** For how many ticks an archer has had its target in sight. */
  aimed: number;
  swell: number;
  swelling: boolean;
}

/** Mobs further than this from every player stand still, so that an idle tick costs next to nothing. */
const ACTIVE_RANGE = { monster: 64, animal: 32 };
const FUSE_TICKS = 30;
const PANIC_TICKS = 60;
const ARM_LENGTH = 0.83;
/** An archer stands within `range`, and backs away from what is nearer than `tooNear`. */
const BOW = { range: 15, tooNear: 7.5, drawTicks: 20 };
const BRIGHT = 12;
const minds = new WeakMap<Entity, Mind>();

export function tickMob(mob: Entity): void {
  const { game } = mob;
  const species = SPECIES[mob.type];
  if (game.level.difficulty === 'peaceful' && mob.isHostile) return discard(mob);
  if (!species || mob.nearestPlayer() > ACTIVE_RANGE[species.followRange ? 'monster' : 'animal']) return;
  const around = endure(mob);
  if (species.burnsByDay) catchSun(mob);
  if (mob.health <= 0 || mob.isMarked('NoAI')) return;

  const mind = minds.get(mob) ?? { nextBlow: 0, aimed: 0, swell: 0, swelling: false };
  minds.set(mob, mind);
  if (species.followRange) chooseTarget(mob, mind, species);
  if (species.blow) strike(mob, mind, species.blow);
  if (species.isSpider) leap(mob, mind);
  if (species.shoots) drawBow(mob, mind);
  if (mob.type === 'creeper' && burnFuse(mob, mind)) return explode(mob, mob.isMarked('powered') ? 6 : 3);
  const panics = !species.followRange && game.level.gameTime - mob.lastHurt.tick < PANIC_TICKS;
  const swims = around.includes('water') || around.includes('lava');
  if (mind.target && mind.aimed >= BOW.drawTicks) return walk(mob, species, swims, retreat(mob, mind.target), 0.7);
  const goal = mind.swelling ? undefined : (mind.target?.position ?? stroll(mob, mind, panics));
  walk(mob, species, swims, goal, panics ? 1.4 : 1);
}

function catchSun(mob: Entity): void {
  const { game, dimension, otherData } = mob;
  if (Math.random() > 0.04 || isNight(game.level) || game.level.weather !== 'clear' || dimension !== game.overworld)
    return;
  const helmet = child(child(otherData, 'equipment'), 'head') ?? elementsOf(child(otherData, 'ArmorItems'))[3];
  if (!child(helmet, 'id') && seesSky(dimension, mob.eyes)) mob.fire = Math.max(mob.fire, 160);
}

/** A monster must see a player to take up the chase, but not to keep it up. */
function chooseTarget(mob: Entity, mind: Mind, { followRange: range = 0, isSpider }: Species): void {
  const { game, dimension, position } = mob;
  const isPrey = (player: Player): boolean =>
    player.isMortal &&
    player.health > 0 &&
    player.dimension === dimension &&
    distance(player.position, position) <= range;
  if (mind.target && !(game.entities.has(mind.target) && isPrey(mind.target))) mind.target = undefined;
  if (mind.target || (game.level.gameTime + mob.id) % 10 !== 0) return;
  const prey = playersWith(mob).filter(isPrey);
  mind.target = prey.find((player) => player === mob.lastAttacker);
  if (mind.target || prey.length === 0 || (isSpider && daylight(dimension, blockAt(position)) >= BRIGHT)) return;
  mind.target = prey
    .sort((a, b) => distance(a.position, position) - distance(b.position, position))
    .find((player) => isInSight(dimension, mob.eyes, player.eyes));
}

function strike(mob: Entity, mind: Mind, damage: number): void {
  const [{ target }, now] = [mind, mob.game.level.gameTime];
  if (!target || now < mind.nextBlow || !overlaps(grown(mob.box, ARM_LENGTH, 0), target.box)) return;
  if (!isInSight(mob.dimension, mob.eyes, target.eyes)) return;
  mind.nextBlow = now + 20;
  mob.broadcast('animation', { entityId: mob.id, animation: 0 });
  hurt(target, damage, { type: 'mob_attack', attacker: mob });
}

function leap(spider: Entity, { target }: Mind): void {
  const gap = target ? distance(target.position, spider.position) : 0;
  if (!target || !spider.onGround || gap < 2 || gap > 4 || Math.random() > 0.2) return;
  spider.velocity = { ...scaled(plus(target.position, scaled(spider.position, -1)), 0.4 / gap), y: 0.4 };
  spider.onGround = false;
}

/** An arrow takes a second to draw, after a rest of two seconds, or of one on hard. */
function drawBow(archer: Entity, mind: Mind): void {
  const [{ target }, { gameTime, difficulty }] = [mind, archer.game.level];
  const hasAim =
    target &&
    distance(target.position, archer.position) <= BOW.range &&
    isInSight(archer.dimension, archer.eyes, target.eyes);
  mind.aimed = hasAim ? mind.aimed + 1 : 0;
  if (!target || mind.aimed < BOW.drawTicks || gameTime < mind.nextBlow) return;
  mind.nextBlow = gameTime + BOW.drawTicks + (difficulty === 'hard' ? 20 : 40);
  shoot(archer, target);
}

function retreat({ position }: Entity, target: Player): Position | undefined {
  const isTooNear = distance(target.position, position) < BOW.tooNear;
  return isTooNear ? plus(scaled(position, 2), scaled(target.position, -1)) : undefined;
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
