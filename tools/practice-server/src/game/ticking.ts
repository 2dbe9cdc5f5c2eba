import { tickDroppedItems } from '../entities/dropped-items.ts';
import { tickEffects } from '../entities/effects.ts';
import { sendBlockChanges, streamChunks } from '../network/chunk-stream.ts';
import { trackEntities } from '../network/entity-tracker.ts';
import { sendTime } from '../network/level-packets.ts';
import type { Game } from './game.ts';

const TICK_MS = 50;
const AUTOSAVE_TICKS = 600;

/** Runs the game loop until the returned function is called. */
export function startTicking(game: Game): () => void {
  const timer = setInterval(() => tick(game), TICK_MS);
  return () => clearInterval(timer);
}

function tick(game: Game): void {
  const { level } = game;
  level.gameTime++;
  if (game.rule('doDaylightCycle')) level.dayTime++;
  for (const entity of game.entities) tickEffects(entity);
  tickDroppedItems(game);
  sendBlockChanges(game);
  for (const player of game.players) {
    player.spam = Math.max(0, player.spam - 1);
    streamChunks(player);
    trackEntities(player);
    if (level.gameTime % 20 === 0) sendTime(player);
  }
  if (level.gameTime % AUTOSAVE_TICKS === 0) game.save();
}
