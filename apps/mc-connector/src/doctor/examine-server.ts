import { fault, type Finding, ok, type ServerSettings, warning } from '@lodewright/config';
import { isAtLeast, OLDEST_SUPPORTED_VERSION } from '@lodewright/minecraft';
import { obstacleToJoining, versionToJoin } from '../bots/connection/join-plan.ts';
import { gameAddress } from '../server/config/game-address.ts';
import { ping, type PingResult } from '../server/config/ping.ts';
import { readServerProperties, type ServerProperties } from '../server/folder/server-properties.ts';
import { FolderError } from '../server/folder/text-file.ts';
import { closedWhileRunning, rconAddress, switchedOff } from '../server/rcon/rcon-address.ts';
import { notRcon, RconConnection } from '../server/rcon/rcon-connection.ts';
import { RconError } from '../server/rcon/rcon-error.ts';
import { versionOfStatus } from '../server/version/status-version.ts';
import { examineAliases, examineLog, examineOperators } from './examine-folder.ts';
import { examineLan } from './examine-lan.ts';

const TIMEOUT_MS = 5_000;
const RCON_LINES =
  'enable-rcon=true\nrcon.port=25575\nrcon.password=A-LONG-RANDOM-PASSWORD\nbroadcast-rcon-to-ops=false';

const isLoopback = (host: string | undefined): boolean => /^(127\.[\d.]+|::1|localhost)$/i.test(host ?? '');

async function examineRcon(
  settings: ServerSettings,
  folder: ServerProperties | undefined,
  game: PingResult,
): Promise<Finding> {
  let connection: RconConnection | undefined;
  let port = 0;
  try {
    const address = rconAddress(settings, folder);
    connection = new RconConnection(({ port } = address));
    await connection.logIn(TIMEOUT_MS);
    await connection.send('list', TIMEOUT_MS);
    return ok('rcon', `It answers on port ${port}.`);
  } catch (error) {
    if (!(error instanceof RconError)) throw error;
    // The port that players join is silent too, and a server that answers there is not frozen.
    if (error.code === 'silent' && game.status) return fault('rcon', notRcon(port).message);
    const isClosed = error.code === 'server_down';
    const cause = (isClosed && ((folder && switchedOff(folder)) ?? (game.status && closedWhileRunning(port)))) || error;
    return fault('rcon', cause.message, cause.code === 'rcon_disabled' ? RCON_LINES : undefined);
  } finally {
    connection?.close();
  }
}

function examineSafety(settings: ServerSettings, folder: ServerProperties | undefined): Finding[] {
  const findings: Finding[] = [];
  const isOpen = folder ? folder.rcon.enabled && !isLoopback(folder.rcon.host) : !isLoopback(settings.host ?? '::1');
  if (isOpen) {
    findings.push(
      warning(
        'rcon-exposure',
        'RCON is open to the network, and it is not encrypted. Block its port in the firewall for all but Lodewright, or use a tunnel. On Paper, with Lodewright on the same machine, add this to server.properties:',
        'rcon.ip=127.0.0.1',
      ),
    );
  }
  if (folder?.rcon.broadcasts) {
    const message = 'Operators see a grey line for each command that Lodewright sends. Set this in server.properties:';
    findings.push(warning('rcon-noise', message, 'broadcast-rcon-to-ops=false'));
  }
  if (folder?.onlineMode === false) {
    const consequence = settings['trust-offline-names']
      ? "With trust-offline-names, whoever joins under an operator's name commands the agent. That is safe only behind a proxy that checks accounts."
      : "So operators' commands in chat are refused. Behind a proxy that checks accounts, set trust-offline-names.";
    const message = `The server is in offline mode, where anybody can take any name. ${consequence} Otherwise set this in server.properties:`;
    findings.push(warning('offline-mode', message, 'online-mode=true'));
  }
  return findings;
}

function examineBot(settings: ServerSettings, folder: ServerProperties | undefined, game: PingResult): Finding {
  const obstacle = obstacleToJoining(settings.bot, { onlineMode: folder?.onlineMode, hasDataDir: true });
  if (obstacle) return warning('bot', obstacle.message);
  if (!game.reachable) return warning('bot', "The game's port is closed. Start the server, or check host and port.");
  const version = versionToJoin(
    settings.bot.version ?? settings.version ?? (game.status && versionOfStatus(game.status)),
  );
  if (typeof version !== 'string') return warning('bot', version.message);
  if (game.status?.modded)
    return warning('bot', 'The server is modded. If it turns the bot away, set bot.enabled to false.');
  return ok('bot', `It supports Minecraft ${version}.`);
}

/** With no RCON, a bot that cannot join is a fault. */
async function examineAlone(settings: ServerSettings): Promise<Finding[]> {
  const mode = ok('rcon', 'It is off, so the bot joins alone. !agent, edits, rules and the vote are not offered.');
  const lan = settings.lan.enabled ? await examineLan(settings) : undefined;
  if (lan && !lan.world) return [mode, lan.finding];
  const { host, port } = lan?.world ?? gameAddress(settings);
  const game = await ping(host, port);
  const bot = examineBot(settings, undefined, game);
  const mayJoin = bot.status === 'ok' || (game.status?.modded && bot.message.includes('modded'));
  return [mode, ...(lan ? [lan.finding] : []), mayJoin ? bot : fault('bot', bot.message)];
}

export async function examineServer(settings: ServerSettings): Promise<Finding[]> {
  if (!settings.rcon.enabled) return examineAlone(settings);
  const { directory } = settings;
  let folder: ServerProperties | undefined;
  try {
    folder = directory === undefined ? undefined : await readServerProperties(directory);
  } catch (error) {
    if (error instanceof FolderError) return [fault('folder', error.message)];
    throw error;
  }
  const { host, port } = gameAddress(settings, folder);
  const game = await ping(host, port);
  const version = settings.version ?? (game.status && versionOfStatus(game.status));
  const [log, bot] = [await examineLog(directory), examineBot(settings, folder, game)];
  return [
    ok('folder', folder ? 'server.properties is readable.' : 'None is set, so only RCON and the bot are used.'),
    ...(version && !isAtLeast(version, OLDEST_SUPPORTED_VERSION)
      ? [fault('version', `The server runs ${version}. Update it to ${OLDEST_SUPPORTED_VERSION} or newer.`)]
      : []),
    await examineRcon(settings, folder, game),
    ...examineSafety(settings, folder),
    await examineOperators(settings),
    log,
    bot,
    ...(log.status === 'ok' || bot.status === 'ok'
      ? []
      : [
          warning(
            'hearing',
            'With neither the log nor the bot, no in-game command can be heard. MCP and REST still work.',
          ),
        ]),
    ...(await examineAliases(directory)),
  ];
}
