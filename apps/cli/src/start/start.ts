import { once } from 'node:events';
import { removeConnection } from '../data-folder/connection.ts';
import { createDataFolder } from '../data-folder/create.ts';
import { lackOfSpace } from '../data-folder/disk-space.ts';
import { lockDataFolder } from '../data-folder/lock.ts';
import { waitForOrphans } from '../data-folder/orphans.ts';
import { SAVE_LIMIT_SECONDS } from '../game-server/game-server.ts';
import { makePlan, readStartOptions, type StartFlags } from './plan.ts';
import { Platform, type Terminal } from './platform.ts';

/** One Ctrl-C arrives twice under `npm start`: from the terminal, and passed on by npm. */
const SAME_KEYPRESS_MS = 300;

const terminal: Terminal = { say: (line) => console.log(line), warn: (line) => console.error(line) };

function onStopRequests(first: () => void, again: () => void): void {
  let firstAt: number | null = null;
  const onRequest = (): void => {
    if (firstAt === null) {
      firstAt = performance.now();
      first();
    } else if (performance.now() - firstAt > SAME_KEYPRESS_MS) again();
  };
  for (const cause of ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGBREAK', 'disconnect']) process.on(cause, onRequest);
}

/** Runs the whole platform until it is told to stop. */
export async function start(flags: StartFlags, ownVersion: string): Promise<void> {
  // The terminal may close first, and the children must still be stopped in order.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
  const options = readStartOptions(flags, process.env);
  createDataFolder(options.dataDir);
  const lack = lackOfSpace(options.dataDir);
  if (lack) throw new Error(lack);
  const lock = await lockDataFolder(options.dataDir);

  const stopping = new AbortController();
  const stopRequested = once(stopping.signal, 'abort');
  let platform: Platform | undefined;
  onStopRequests(
    () => {
      terminal.say('Stopping... Press Ctrl-C again to hurry.');
      stopping.abort();
    },
    () => platform?.hurry(),
  );
  try {
    terminal.say(`Starting Lodewright in ${options.dataDir}`);
    removeConnection(options.dataDir);
    await waitForOrphans(options.dataDir, terminal.say, stopping.signal, flags.server && SAVE_LIMIT_SECONDS);
    const plan = await makePlan(options, { ownVersion, say: terminal.say, signal: stopping.signal });
    platform = new Platform(plan, options.env, terminal, stopping.signal);
    await platform.start();
    await stopRequested;
  } catch (error) {
    if (!stopping.signal.aborted) throw error;
  } finally {
    stopping.abort();
    await platform?.stop();
    lock.close();
    // A parent's IPC channel would keep this process alive.
    process.channel?.unref();
  }
  terminal.say('Stopped.');
}
