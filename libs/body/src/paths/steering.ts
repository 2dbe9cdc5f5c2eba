import type { Body } from '../body/body.ts';
import type { Point } from '../geometry/point.ts';

// With no key held, the body still moves about this many times its speed.
const COAST = { ground: 2.2, ice: 9, air: 4, water: 5 };
/** One tick of walking carries it twice this far. */
const CLOSE_ENOUGH = 0.12;

/** Holds the keys for one tick towards the middle of a block. With `stop`, it comes to rest there. */
export function steer(body: Body, block: Point, stop: boolean): void {
  const { bot } = body;
  const { position, velocity, onGround, yaw } = bot.entity;
  const isOnIce = /(^|_)ice$/.test(body.terrain.at(position.offset(0, -0.5, 0)).name);
  const coast = body.inWater ? COAST.water : !onGround ? COAST.air : isOnIce ? COAST.ice : COAST.ground;
  const [toX, toZ] = [block.x + 0.5 - position.x, block.z + 0.5 - position.z];
  const length = Math.hypot(toX, toZ) || 1;
  // When it passes through, only the drift to the side is worked against.
  const along = stop ? 0 : Math.max(0, (velocity.x * toX + velocity.z * toZ) / length);
  const aimX = toX - coast * (velocity.x - (along * toX) / length);
  const aimZ = toZ - coast * (velocity.z - (along * toZ) / length);

  const presses = Math.hypot(aimX, aimZ) > CLOSE_ENOUGH;
  const backwards = length < 0.5 && -Math.sin(yaw) * aimX - Math.cos(yaw) * aimZ < 0;
  if (presses) void bot.look(backwards ? Math.atan2(aimX, aimZ) : Math.atan2(-aimX, -aimZ), 0, true);
  bot.setControlState('forward', presses && !backwards);
  bot.setControlState('back', presses && backwards);
}

export const offCentre = ({ position }: Body, block: Point): number =>
  Math.max(Math.abs(position.x - block.x - 0.5), Math.abs(position.z - block.z - 0.5));
