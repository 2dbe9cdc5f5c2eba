import { breakBlock } from '../blocks/block-updates.ts';
import type { Entity } from '../entities/entity.ts';
import { Player, playersWith } from '../players/player.ts';
import { blockAt, distance, plus, type Position, positionKey, scaled, STILL } from '../world/position.ts';
import { isInSight } from '../world/sight.ts';
import { BLAST, type Cause } from './damage-types.ts';
import { hurt } from './damage.ts';
import { discard } from './death.ts';

const RAY_STEP = 0.3;
const HEARD_WITHIN = 64;
const CRYSTAL_POWER = 6;

/** Hurts what may be an end crystal, which anything but a blast sets off. */
export function strike(victim: Entity, amount: number, cause: Cause): boolean {
  const isHurt = hurt(victim, amount, cause);
  if (isHurt && victim.type === 'end_crystal' && !BLAST.includes(cause.type)) explode(victim, CRYSTAL_POWER);
  return isHurt;
}

/** A creeper or an end crystal blows up. */
export function explode(source: Entity, power: number): void {
  const { game, dimension, position: centre } = source;
  discard(source);
  const pushes = new Map<Entity, Position>();
  for (const entity of [...game.entities]) {
    const nearness = 1 - distance(entity.position, centre) / (2 * power);
    if (entity.dimension !== dimension || nearness <= 0) continue;
    const impact = nearness * exposure(entity, centre);
    const damage = (impact ** 2 + impact) * 7 * power + 1;
    if (entity.type === 'item' && damage >= 5) discard(entity);
    hurt(entity, damage, { type: 'player_explosion', attacker: source });
    const push = scaled(plus(entity.eyes, scaled(centre, -1)), impact / (distance(entity.eyes, centre) || 1));
    if (entity instanceof Player) pushes.set(entity, push);
    else entity.velocity = plus(entity.velocity, push);
  }

  const broken = game.rule('mobGriefing') ? blastedBlocks(source, power) : [];
  for (const at of broken) breakBlock(dimension, at, { yields: Math.random() < 1 / power });
  for (const player of playersWith(source)) {
    if (distance(player.position, centre) > HEARD_WITHIN) continue;
    const push = (player.isMortal && pushes.get(player)) || STILL;
    player.connection.send('explosion', explosionPacket(player, centre, power, push));
  }
}

/** The part of an entity that the blast reaches, from 27 points of its box. */
function exposure({ dimension, box }: Entity, centre: Position): number {
  let reached = 0;
  for (let i = 0; i < 27; i++) {
    const along = (axis: number): number =>
      (box[axis] ?? 0) + ((box[axis + 3] ?? 0) - (box[axis] ?? 0)) * (0.05 + 0.45 * (Math.floor(i / 3 ** axis) % 3));
    if (isInSight(dimension, { x: along(0), y: along(1), z: along(2) }, centre)) reached++;
  }
  return reached / 27;
}

/** Rays go out to each cell on the surface of a cube, and weaken with distance and with what they pass through. */
function blastedBlocks({ dimension, position }: Entity, power: number): Position[] {
  const blocks = new Map<string, Position>();
  for (let cell = 0; cell < 4096; cell++) {
    const aim = { x: (cell & 15) - 7.5, y: ((cell >> 4) & 15) - 7.5, z: (cell >> 8) - 7.5 };
    if (Math.max(Math.abs(aim.x), Math.abs(aim.y), Math.abs(aim.z)) < 7.5) continue;
    const step = scaled(aim, RAY_STEP / distance(aim, STILL));
    let force = power * (0.7 + Math.random() * 0.6);
    for (let point = position; force > 0; point = plus(point, step), force -= RAY_STEP * 0.75) {
      const at = blockAt(point);
      const { isAir, fluid, block } = dimension.traits(at);
      if (isAir) continue;
      force -= ((fluid ? 100 : (block.resistance ?? 0)) + 0.3) * RAY_STEP;
      if (force > 0) blocks.set(positionKey(at), at);
    }
  }
  return [...blocks.values()];
}

function explosionPacket({ game: { version } }: Player, centre: Position, radius: number, push: Position): object {
  const particle = (name: string): object => ({ type: name, particleId: version.data.particlesByName[name]?.id });
  // By number, because minecraft-protocol leaves a byte unwritten when a sound is given by name.
  const { soundsArray = [] } = version.data as { soundsArray?: { name: string }[] };
  const soundId = Math.max(
    0,
    soundsArray.findIndex(({ name }) => name === 'entity.generic.explode'),
  );
  return {
    ...centre,
    center: centre,
    radius,
    affectedBlockOffsets: [],
    blockCount: 0,
    blockParticles: [],
    playerMotionX: push.x,
    playerMotionY: push.y,
    playerMotionZ: push.z,
    playerKnockback: push,
    block_interaction_type: 0,
    small_explosion_particle: particle('explosion'),
    large_explosion_particle: particle('explosion_emitter'),
    explosionParticle: particle('explosion_emitter'),
    sound: { soundId },
  };
}
