import { parseProperties } from '@lodewright/minecraft';
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { MODEL_KEY } from './rig/model.ts';
import { Console } from './rig/rcon.ts';
import { ServerMakers, writeJava } from './rig/server-makers.ts';
import { CLI, Stack } from './rig/stack.ts';
import { until } from './rig/until.ts';

const scratch = () => mkdtempSync(join(tmpdir(), 'lodewright-own-server-'));

/** A start that fails before it runs anything. With no PATH, it finds only the Java that `env` names. */
function refusal(dataDir, flags, env) {
  const args = [CLI, 'start', '--port', '0', '--data-dir', dataDir, ...flags.split(' ')];
  return new Promise((resolve) =>
    execFile(
      process.execPath,
      args,
      { env: { PATH: dataDir, ...env }, cwd: tmpdir(), timeout: 60_000 },
      (error, _, stderr) => resolve(`${error?.code}: ${stderr.trim()}`),
    ),
  );
}

describe('start --server refuses', () => {
  let makers, folder;
  const start = (flags, java = 21) =>
    refusal(join(folder, 'data'), flags, {
      ...makers.env,
      ...(java && { JAVA_HOME: writeJava(join(folder, 'jdk'), java) }),
    });
  const inServer = (name) => join(folder, 'data/vanilla-server', name);
  const put = (name, content) => {
    mkdirSync(dirname(inServer(name)), { recursive: true });
    writeFileSync(inServer(name), content);
  };

  beforeEach(async () => {
    [makers, folder] = [await ServerMakers.start(), scratch()];
  });
  afterEach(() => {
    makers.stop();
    rmSync(folder, { recursive: true });
  });

  it("without the user's agreement to the EULA, and fetches and writes nothing", async () => {
    expect(await start('--server vanilla')).toMatch(/^1: .*aka\.ms\/MinecraftEULA.*add --accept-eula/);
    expect([makers.requests, existsSync(inServer(''))]).toEqual([[], false]);
  });

  it('with the Java that the version needs, before it fetches the jar', async () => {
    expect(await start('--server vanilla --accept-eula')).toMatch(
      /Minecraft 26\.3 needs Java 25 or newer, and .* is Java 21/,
    );
    expect(await start('--server paper --accept-eula', 0)).toContain(
      'Paper 1.21.11 needs Java 21 or newer, and none was found',
    );
    expect(await start('--server paper --game-version 26.3 --accept-eula')).toContain('Paper 26.3 needs Java 25');
    expect(makers.requests.filter(({ path }) => path.endsWith('.jar'))).toEqual([]);
  });

  it.each([
    ['vanilla', '/1.21.4/server.jar', 'does not match its published hash'],
    ['vanilla', '/1.21.4.json', "does not match the hash in Mojang's manifest"],
    ['vanilla', '/manifest.json', 'a format that this Lodewright does not know'],
    ['paper', '/paper-1.21.4-2.jar', 'does not match its published hash'],
  ])('%s when %s is not what was published', async (kind, path, words) => {
    makers.files.set(path, `${makers.files.get(path)}!`);
    expect(await start(`--server ${kind} --game-version 1.21.4 --accept-eula`)).toContain(words);
    expect(existsSync(join(folder, `data/${kind}-server/server.jar`))).toBe(false);
  });

  it.each([
    [
      '--server vanilla --game-version 1.21.99 --accept-eula',
      'Mojang has no Minecraft 1.21.99. Its latest release is 26.3',
    ],
    ['--server paper --game-version 1.21.2 --accept-eula', 'such as 26.3, 1.21.11, 1.21.4, 1.20.1'],
    ['--server vanilla --game-version 1.19.4 --accept-eula', 'a release from 1.20 on'],
    ['--server vanilla --accept-eula --op @a', "Give --op a player's name"],
    ['--server vanilla --accept-eula --world here', 'Leave one of them out'],
    ['--server forge', 'Allowed choices are vanilla, paper'],
    ['--game-version 1.21.4', 'goes with --server'],
  ])('%s', async (flags, words) => {
    expect(await start(flags)).toContain(words);
  });

  it.each([
    ['server.properties', 'server-ip=0.0.0.0\n', 'a server for this machine only'],
    ['server.properties', 'server-port=25,565\n', 'server-port is not a port'],
    ['server.properties', Buffer.from('motd=Hi\n', 'utf16le'), 'Save it as UTF-8'],
    ['world/level.dat', 'torn', "the world's version is unknown"],
  ])('a %s that it cannot go by', async (name, content, words) => {
    put(name, content);
    expect(await start('--server vanilla --accept-eula')).toContain(words);
  });
});

describe('start --server paper', () => {
  const OWNERS_LINES =
    '# mine\r\nmotd = Caf\\u00e9\r\nonline-mode=false\r\nenable-rcon=false\r\nlevel-type=minecraft\\:flat';
  let makers, folder, stack, env, directory;
  const start = (...flags) => [process.execPath, CLI, 'start', '--server', 'paper', ...flags];
  const read = (name) => readFileSync(join(directory, name), 'utf8');
  const run = async (command) => {
    const rcon = await Console.open(directory);
    return rcon.run(command).finally(() => rcon.close());
  };

  beforeAll(async () => {
    [makers, folder] = [await ServerMakers.start(), scratch()];
    env = { ...makers.env, JAVA_HOME: writeJava(folder, 21), ANTHROPIC_API_KEY: MODEL_KEY };
    stack = await Stack.startWith(start('--game-version', '1.21.4', '--accept-eula', '--op', 'Steve'), {}, env);
    ({ directory } = stack.connection.server);
  });
  afterAll(async () => {
    await stack?.stop();
    makers?.stop();
    rmSync(folder, { recursive: true });
  });

  it('runs the newest stable build on loopback, with no secret of ours, and attaches', async () => {
    expect(read('server.jar')).toBe('1.21.4 paper 2');
    expect(makers.requests[0].agent).toMatch(/^lodewright\/\d/);
    expect(read('given.properties')).toMatch(/^server-ip=127\.0\.0\.1$/m);
    expect(read('given.env')).not.toContain(MODEL_KEY);
    expect(JSON.parse(read('ops.json'))).toMatchObject([{ uuid: '5627dd98-e6be-3c21-b8a8-e92344183641', level: 4 }]);
    await expect
      .poll(() => stack.output)
      .toContain(`127.0.0.1:${stack.connection.server.port} (Paper 1.21.4, in offline mode)`);
    expect(stack.output).not.toContain(Console.details(directory).password);
    await stack.botJoined();
    expect(await stack.tool('get_server_info')).toMatchObject({ version: '1.21.4' });
  });

  it('starts the server again when it crashes', async () => {
    const { pids } = stack.connection;
    process.kill(-pids['paper-server'], 'SIGKILL');
    await until(
      'a new server',
      () => ![undefined, pids['paper-server']].includes(stack.connection.pids['paper-server']),
    );
    expect(await until('its console', () => run('seed'), 60_000)).toContain('Seed');
  });

  it('saves the world when it stops, and will not change its version unasked', async () => {
    await run('setblock 0 -60 0 gold_block');
    await stack.halt();
    expect(read('logs/latest.log')).toContain('All dimensions are saved');
    const refused = (flags) => refusal(stack.dataDir, `--server paper ${flags}`, env);
    expect(await refused('--game-version 1.21.11')).toMatch(/saved by Minecraft 1\.21\.4.*add --upgrade-world/);
    expect(await refused('--game-version 1.20.1 --upgrade-world')).toContain('1.20.1 would damage it');
  });

  it("starts again with no network and no flags, on the same world, with the owner's lines as they were", async () => {
    writeFileSync(join(directory, 'server.properties'), OWNERS_LINES);
    writeJava(folder, 21, 6);
    const asked = makers.requests.length;
    await stack.launch(start());
    expect(makers.requests).toHaveLength(asked);
    expect(await run('execute if block 0 -60 0 gold_block')).toBe('Test passed');
    expect(read('given.properties').startsWith(OWNERS_LINES)).toBe(true);
    expect(Object.fromEntries(parseProperties(read('given.properties')))).toMatchObject({
      motd: 'Café',
      'level-type': 'minecraft:flat',
      'enable-rcon': 'true',
    });
    expect(statSync(join(directory, 'given.properties')).mode & 0o077).toBe(0);
  });

  it('gives a slow server its time to save when the launcher is killed', async () => {
    stack.killLauncher();
    await until('the save', () => read('logs/latest.log').includes('All dimensions are saved'), 60_000);
    writeJava(folder, 21);
    await stack.launch(start('--game-version', '1.21.11', '--upgrade-world'));
    expect([read('server.jar'), stack.connection.server.version]).toEqual(['1.21.11 paper 2', '1.21.11']);
  });
});
