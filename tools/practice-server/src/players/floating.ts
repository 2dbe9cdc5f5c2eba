import { translate } from '../text/text.ts';
import { blocksIn, grown } from '../world/box.ts';
import type { Player } from './player.ts';

const MAX_FLOATING_TICKS = 80;
/** A step down by more than this is a fall. */
const SINKING = -0.03125;

/** Judges a move of `rise` blocks upwards. The verdict stands until the next move, also if the client falls silent. */
export function noteFloating(player: Player, rise: number): void {
  const { game, dimension, effects } = player;
  const mayFly = game.properties.allowFlight || !player.isMortal || effects.has('levitation');
  const [x0, y0, z0, x1, y1, z1] = grown(player.box, 0.0625);
  const floats =
    !mayFly && rise >= SINKING && blocksIn([x0, y0 - 0.55, z0, x1, y1, z1]).every((at) => dimension.traits(at).isAir);
  player.floatingTicks = floats ? (player.floatingTicks ?? 0) : undefined;
}

export function tickFloating(player: Player): void {
  if (player.sleep || player.health <= 0) player.floatingTicks = undefined;
  if (player.floatingTicks === undefined || ++player.floatingTicks <= MAX_FLOATING_TICKS) return;
  player.game.log.warn(`${player.username} was kicked for floating too long!`);
  player.connection.kick(translate('multiplayer.disconnect.flying'));
}
