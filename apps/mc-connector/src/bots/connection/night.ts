import { setTimeout as sleep } from 'node:timers/promises';
import type { Rcon } from '../../server/rcon/rcon.ts';
import type { Absence } from './absence.ts';

const ASK_EVERY_MS = 1_000;
/** With no word from the server, the bot comes back after this long. Five seconds in bed skip a night. */
const BLIND_MS = 30_000;
/** With no RCON there never is any, and nobody is heard while the bot is away. */
const ALONE_MS = 10_000;

export const AWAY_FOR_NIGHT: Absence = {
  message: 'The bot has left so that the sleeping players can skip the night. It is back as soon as they are up.',
  retry: 'soon',
};

/** Resolves once nobody is in bed: it is morning, or they have given up. */
export async function untilAllAreUp(rcon: Rcon, isWanted: () => boolean): Promise<void> {
  if (rcon.isOff) return sleep(ALONE_MS, undefined, { ref: false });
  for (let lastHeard = Date.now(); isWanted() && Date.now() - lastHeard < BLIND_MS;) {
    await sleep(ASK_EVERY_MS, undefined, { ref: false });
    const reply = await rcon.read('execute if entity @a[nbt=!{SleepTimer:0s}]').catch(() => '');
    if (reply.startsWith('Test failed')) return;
    if (reply.startsWith('Test passed')) lastHeard = Date.now();
  }
}
