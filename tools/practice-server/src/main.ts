import { parseOptions } from './options.ts';
import { UnusableWorld } from './saved-world/original.ts';
import { startServer } from './server.ts';

/** EX_CONFIG of sysexits.h, which tells the launcher that no restart will help. */
const EXIT_BAD_SETUP = 78;

// Whoever reads the output may go away first, and the world must still be saved.
process.stdout.on('error', () => undefined);

const stopRequested = new Promise<void>((resolve) => {
  for (const event of ['SIGTERM', 'SIGINT', 'disconnect']) process.on(event, () => resolve());
  // The parent may have gone while the modules were loading.
  if (process.send && !process.connected) resolve();
});

try {
  const { game, stop } = await startServer(parseOptions(process.argv.slice(2)));
  process.on('uncaughtException', (error) => game.log.error('Encountered an unexpected exception', error));
  await Promise.race([stopRequested, game.halted]);
  await stop();
  process.exit(0);
} catch (error) {
  console.error(`Practice server: ${(error as Error).message.split('\n')[0]}`);
  process.exit(error instanceof UnusableWorld ? EXIT_BAD_SETUP : 1);
}
