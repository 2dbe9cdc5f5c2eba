import { heal, hurt } from '../combat/damage.ts';
import { feed, FULL } from './hunger.ts';
import type { Player } from './player.ts';

/** The health at which starving stops. */
const STARVES_TO = { peaceful: 10, easy: 10, normal: 1, hard: 0 };

export function tickHunger(player: Player): void {
  const { hunger, game, health } = player;
  const { difficulty, gameTime } = game.level;
  if (hunger.exhaustion > 4) {
    hunger.exhaustion -= 4;
    if (hunger.saturation > 0) hunger.saturation = Math.max(0, hunger.saturation - 1);
    else if (difficulty !== 'peaceful') hunger.food = Math.max(0, hunger.food - 1);
  }
  const regenerates = game.rule('naturalRegeneration');
  if (regenerates && difficulty === 'peaceful') {
    if (gameTime % 20 === 0) heal(player, 1);
    if (gameTime % 10 === 0) feed(hunger, 1, 0);
  }

  const heals = regenerates && health < player.maxHealth && hunger.food >= 18;
  const quickly = heals && hunger.food === FULL && hunger.saturation > 0;
  hunger.timer = heals || hunger.food === 0 ? hunger.timer + 1 : 0;
  if (hunger.timer < (quickly ? 10 : 80)) return;
  hunger.timer = 0;
  if (heals) {
    const cost = quickly ? Math.min(hunger.saturation, 6) : 6;
    heal(player, cost / 6);
    player.exert(cost);
  } else if (health > STARVES_TO[difficulty]) {
    hurt(player, 1, { type: 'starve' });
  }
}
