import { isAtLeast, OLDEST_SUPPORTED_VERSION } from '@lodewright/minecraft';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { acceptsConnections } from '../ports.ts';
import { pickVariables, systemEnvironment } from '../supervisor/base-environment.ts';
import type { ChildSpec } from '../supervisor/supervised-child.ts';
import { runOnConsole } from './console.ts';
import type { Client, ServerBuild } from './download.ts';
import type { GameServerFlags, ServerKind } from './flags.ts';
import { findJava } from './java.ts';
import { findVanilla } from './mojang.ts';
import { addOfflineOperators } from './operators.ts';
import { findPaper } from './paper.ts';
import { PropertiesFile, readProperties } from './properties.ts';
import { fetchBuild, fetchedBuild, JAR } from './server-jar.ts';
import { checkVersionChange, worldVersion } from './world-version.ts';

const EULA_URL = 'https://aka.ms/MinecraftEULA';
/** A first start unpacks the game and generates the spawn. */
const READY_LIMIT_SECONDS = 600;
/** To save a large world on a slow disk. */
export const SAVE_LIMIT_SECONDS = 120;

const MAKERS: Record<ServerKind, { title: string; find: typeof findVanilla }> = {
  vanilla: { title: 'Minecraft', find: findVanilla },
  paper: { title: 'Paper', find: findPaper },
};

/** Mojang's or Paper's own server, fetched and set up in a folder of the data folder. */
export interface GameServer {
  kind: ServerKind;
  title: string;
  version: string;
  directory: string;
  port: number;
  isOnline: boolean;
  spec: ChildSpec;
  /** What can be done only once it runs. */
  afterStart(): Promise<void>;
}

export interface Preparation extends Client {
  dataDir: string;
  say: (line: string) => void;
  /** Settles the game's port and RCON's, given those in server.properties. */
  claimPorts: (port: number | undefined, rconPort: number | undefined) => Promise<[number, number]>;
}

export async function prepareGameServer(
  kind: ServerKind,
  flags: GameServerFlags,
  preparation: Preparation,
): Promise<GameServer> {
  const { dataDir, env, say } = preparation;
  // Each kind has its own folder, since Paper rearranges a world in a way that vanilla does not take back.
  const directory = join(dataDir, `${kind}-server`);
  const eula = join(directory, 'eula.txt');
  const wasAccepted = readProperties(eula).get('eula')?.toLowerCase() === 'true';
  if (!wasAccepted && !flags.acceptEula)
    throw new Error(
      `To run this server you must agree to Mojang's EULA. Read ${EULA_URL}, and if you agree, add --accept-eula.`,
    );

  const properties = new PropertiesFile(directory);
  const [port, rconPort] = await preparation.claimPorts(properties.port('server-port'), properties.port('rcon.port'));
  const wanted = await versionFor(resolve(directory, properties.levelName), flags);
  const fetched = fetchedBuild(directory);
  const build: ServerBuild =
    fetched && (wanted ?? fetched.version) === fetched.version ? fetched : await MAKERS[kind].find(wanted, preparation);
  const title = `${MAKERS[kind].title} ${build.version}`;
  const java = await findJava(build.java, title, env);

  mkdirSync(directory, { recursive: true });
  if (build !== fetched) {
    say(`  fetching ${title} from ${build.url}`);
    await fetchBuild(directory, build, preparation);
  }
  if (build.caution) say(`  ${build.caution}`);
  if (!wasAccepted) writeFileSync(eula, `# Accepted with --accept-eula: ${EULA_URL}\neula=true\n`);
  properties.setUp(port, rconPort);
  const { isOnline, password } = properties;
  if (!isOnline) addOfflineOperators(directory, flags.op ?? []);

  const javaOptions = pickVariables(env, (name) => name === 'JDK_JAVA_OPTIONS');
  const spec: ChildSpec = {
    name: `${kind}-server`,
    // On SIGTERM the server saves the world, as on `stop`.
    launch: () => ({
      command: java,
      args: ['-jar', JAR, '--nogui'],
      cwd: directory,
      env: { ...systemEnvironment(env), ...javaOptions },
      stopLimitSeconds: SAVE_LIMIT_SECONDS,
    }),
    isReady: () => acceptsConnections(rconPort),
    readyLimitSeconds: READY_LIMIT_SECONDS,
    stopOnWindows: () =>
      runOnConsole(rconPort, password, 'stop').catch((error: NodeJS.ErrnoException) => {
        // A server that is stopping may drop the connection, and must not be killed for that.
        if (error.code === 'ECONNREFUSED') throw error;
      }),
  };
  const afterStart = async (): Promise<void> => {
    for (const name of isOnline ? (flags.op ?? []) : [])
      say(`  op ${name}: ${(await runOnConsole(rconPort, password, `op ${name}`)).trim()}`);
  };
  return { kind, title, version: build.version, directory, port, isOnline, spec, afterStart };
}

/** A world keeps its version unless its owner asks for another. Undefined if nothing decides it. */
async function versionFor(
  world: string,
  { gameVersion, upgradeWorld = false }: GameServerFlags,
): Promise<string | undefined> {
  const saved = await worldVersion(world);
  if (saved === undefined) return gameVersion;
  if (gameVersion) checkVersionChange(world, saved, gameVersion, upgradeWorld);
  else if (!/^[\d.]+$/.test(saved) || !isAtLeast(saved, OLDEST_SUPPORTED_VERSION))
    throw new Error(
      `The world in ${world} was saved by Minecraft ${saved}, and Lodewright needs a release from ${OLDEST_SUPPORTED_VERSION} on. Copy the world, then give --game-version and --upgrade-world.`,
    );
  return gameVersion ?? saved;
}
