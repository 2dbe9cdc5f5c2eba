import { type EventEmitter, once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { createCommands } from './commands/all-commands.ts';
import { runFromRcon } from './dispatcher/run-command.ts';
import { readProperties, writeProperties } from './folder/server-properties.ts';
import { Game } from './game/game.ts';
import { startTicking } from './game/ticking.ts';
import { Version } from './game/version.ts';
import { createGameListener } from './network/game-listener.ts';
import { HOST, type Options } from './options.ts';
import { admit } from './players/joining.ts';
import { createRconServer } from './rcon/rcon-server.ts';
import { savedSeed } from './saved-world/saved-level.ts';
import { SavedWorld } from './saved-world/saved-world.ts';
import { translate } from './text/text.ts';

const DEFAULT_VERSION = '1.21.4';

export async function startServer(given: Options): Promise<{ game: Game; stop: () => Promise<void> }> {
  // Before the folder is touched: a second start must not rotate the log of the server that is running.
  for (const port of [given.port, given.rconPort]) await checkPort(port);
  const saved = given.worldFolder ? new SavedWorld(given.worldFolder, given.directory, given.version) : undefined;
  const version = saved?.version ?? new Version(given.version ?? DEFAULT_VERSION);
  const options = { ...given, seed: savedSeed(saved?.level) ?? given.seed };

  const properties = readProperties(options.directory);
  writeProperties(options, properties);
  const commands = createCommands(version);
  const game = new Game(options, properties, version, commands.root, saved);
  const { log } = game;
  log.info(`Starting minecraft server version ${version.name}`);
  log.info('Loading properties');
  log.info('Default game type: SURVIVAL');
  log.info(`Starting Minecraft server on ${HOST}:${options.port}`);
  const listener = createGameListener(game, (connection) => admit(game, commands, connection));
  await listening(listener, options.port);
  log.warn('**** SERVER IS RUNNING IN OFFLINE/INSECURE MODE!');
  log.info('Preparing level "world"');
  if (saved?.isOutdated)
    log.warn(`${saved.original} has changed since it was copied. To copy it again, stop and delete ${saved.home}`);
  game.folder.writeLevelDat(version, options.seed);
  const stopTicking = startTicking(game);
  log.info(`Done (${process.uptime().toFixed(3)}s)! For help, type "help"`);

  log.info('Starting remote control listener');
  const rcon = createRconServer({
    password: properties.rconPassword,
    log,
    run: (line) => runFromRcon(game, commands, line),
  });
  await listening(rcon.listen(options.rconPort, HOST), options.rconPort);
  log.info('Thread RCON Listener started');
  log.info(`RCON running on ${HOST}:${options.rconPort}`);

  const stop = async (): Promise<void> => {
    log.info('Stopping server');
    stopTicking();
    rcon.close();
    log.info('Saving players');
    for (const player of [...game.players]) player.connection.kick(translate('multiplayer.disconnect.server_shutdown'));
    // Packets are compressed off the main thread, so the last ones need a moment to leave.
    await delay(50);
    log.info('Saving worlds');
    game.save();
    log.info('ThreadedAnvilChunkStorage: All dimensions are saved');
  };
  return { game, stop };
}

async function listening(server: EventEmitter, port: number): Promise<void> {
  try {
    await once(server, 'listening');
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    throw new Error(
      code === 'EADDRINUSE' ? `Port ${port} is already in use.` : `Cannot listen on port ${port}: ${message}`,
      { cause },
    );
  }
}

/** Connects and does not bind, because to listen on the RCON port even briefly would signal that the server is ready. */
async function checkPort(port: number): Promise<void> {
  const probe = connect(port, HOST);
  const taken = await once(probe, 'connect').then(
    () => probe.localPort !== port,
    () => false,
  );
  probe.destroy();
  if (taken) throw new Error(`Port ${port} is already in use.`);
}
