import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { freePorts, GameServer } from './rig/game-server.ts';
import { MISSING_MODEL } from './rig/model-rules.ts';
import { calls, MODEL_KEY, says, StandInModel, turn } from './rig/model.ts';
import { CLI } from './rig/stack.ts';

const home = mkdtempSync(join(tmpdir(), 'lodewright-doctor-'));
let game, api, closedPort, properties;

function folderWith(files) {
  const folder = mkdtempSync(join(home, 'folder-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content, { mode: 0o755 });
  }
  return folder;
}

/** With no PATH and a home of its own, so that it finds no Claude Code but one that a test names. */
const lodewright = (args, env = {}, cwd = home) =>
  new Promise((resolve) =>
    execFile(process.execPath, [CLI, ...args], { cwd, env: { HOME: home, ...env } }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    ),
  );

async function examine(files, env) {
  const cwd = folderWith(files);
  const flags = 'server.properties' in files ? ['--server-dir', cwd] : [];
  const { code, stdout } = await lodewright(['doctor', '--json', ...flags], env, cwd);
  return { code, stdout, ...Object.fromEntries(JSON.parse(stdout).findings.map((found) => [found.check, found])) };
}

const saying = (status, words) => ({ status, message: expect.stringContaining(words) });

beforeAll(async () => {
  game = await GameServer.start(['--world', 'flat', '--operators', 'Steve']);
  properties = readFileSync(join(game.directory, 'server.properties'), 'utf8');
  [closedPort] = await freePorts(1);
  api = await StandInModel.start();
});
afterAll(async () => {
  await game?.stop();
  api?.stop();
  rmSync(home, { recursive: true, force: true });
});

describe('lodewright doctor', () => {
  const model = () => `models: { agent: { base-url: "${api.url}" } }\n`;
  const PROBE = 'Call describe_tools for "goals".';

  it('passes a working setup, in words too, and shows no secret', async () => {
    api.on(PROBE, turn(calls('describe_tools', { names: ['goals'] })));
    const claude = join(folderWith({ claude: '#!/bin/sh\necho 2.1.358' }), 'claude');
    const settings = `${model()}claude-code: { executable: ${claude} }\nservers: { default: { directory: ${game.directory} } }`;
    const found = await examine({ 'lodewright.yml': settings }, { ANTHROPIC_API_KEY: MODEL_KEY });
    for (const check of ['node', 'settings', 'model', 'claude-code', 'folder', 'rcon', 'operators', 'log', 'bot'])
      expect(found[check]).toMatchObject({ status: 'ok' });
    expect(found['offline-mode']).toMatchObject({ status: 'warning', paste: 'online-mode=true' });
    expect(found.stdout).not.toMatch(new RegExp(`${MODEL_KEY}|${/rcon.password=(.*)/.exec(properties)[1]}`));
    expect((await lodewright(['doctor', '--server-dir', game.directory])).stdout).toMatch(/^ok +rcon +It answers/m);
  });

  it("asks each model with a run's real tools, and names one that does not exist or calls none", async () => {
    api.on(PROBE, turn(says('I cannot.')));
    const settings = `models: { agent: { base-url: "${api.url}", model: ${MISSING_MODEL} }, game-brain: { model: shy } }`;
    const found = await examine({ 'lodewright.yml': settings }, { ANTHROPIC_API_KEY: MODEL_KEY });
    expect(found).toMatchObject({
      code: 1,
      model: saying('fault', 'Check models.agent.model'),
      'game-brain': saying('warning', 'called no tool'),
    });
    expect(api.requests.at(-1).tools.map(({ name }) => name)).toContain('build_structure');
  });

  it("prints the lines for a new Paper server's files, and says that nothing can be heard", async () => {
    const found = await examine({
      'server.properties': `enable-rcon=false\nserver-port=${closedPort}\n`,
      'commands.yml': 'aliases:\n  vote:\n  - list\n',
      'config/paper-global.yml': '',
    });
    expect(found).toMatchObject({
      code: 1,
      rcon: { status: 'fault', paste: expect.stringContaining('enable-rcon=true\n') },
      'rcon-noise': { paste: 'broadcast-rcon-to-ops=false' },
      bot: saying('warning', 'bot.auth'),
      hearing: saying('warning', 'no in-game command can be heard'),
      model: saying('warning', 'ANTHROPIC_API_KEY is not set'),
    });
    expect(Object.keys(parse(`aliases:\n${found.aliases.paste}`).aliases)).toEqual(['agent', 'admin', 'bot', 'prompt']);
  });

  it('names a wrong password, key, address and program, a broken ops.json, and a version too new for the bot', async () => {
    const found = await examine(
      {
        'server.properties': properties.replace(/rcon.password=.*/, 'rcon.password=wrong').replace(/server-ip=.*/, ''),
        'ops.json': '[{',
        'lodewright.yml': `${model()}claude-code: { executable: /no/claude }\nservers: { default: { version: "99.1" } }`,
      },
      {
        ANTHROPIC_API_KEY: 'bad',
        NATS_URL: `127.0.0.1:${closedPort}`,
        DATABASE_URL: `postgres://u:secret@127.0.0.1:${closedPort}/d`,
      },
    );
    expect(found).toMatchObject({
      rcon: saying('fault', 'refused the RCON password'),
      'rcon-exposure': saying('warning', 'open to the network'),
      operators: saying('fault', 'ops.json'),
      model: saying('fault', 'refused the key'),
      'claude-code': saying('fault', 'claude-code.executable'),
      nats: saying('fault', 'NATS_URL'),
      postgres: saying('fault', 'DATABASE_URL'),
      bot: saying('warning', 'ViaBackwards'),
    });
    expect(found.stdout).not.toContain('secret');
  });

  it('names a misspelt setting, and a property in the wrong letter case', async () => {
    expect(await examine({ 'lodewright.yml': 'promt-vote: {}' })).toMatchObject({
      code: 1,
      settings: saying('fault', 'prompt-vote'),
    });
    expect((await examine({ 'server.properties': 'Enable-RCON=true' })).folder).toMatchObject(
      saying('fault', 'as enable-rcon'),
    );
  });

  it('reads files that Windows saved', async () => {
    const utf16 = (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');
    const found = await examine({
      'server.properties': utf16(properties),
      'ops.json': utf16(readFileSync(join(game.directory, 'ops.json'), 'utf8')),
      'lodewright.yml': utf16('servers:\n  default:\n    operators: [Alex]\n'),
    });
    expect(found).toMatchObject({ rcon: { status: 'ok' }, operators: saying('ok', '1 in ops.json, and 1') });
  });
});

describe('the command line', () => {
  it('has help with an example for every command', async () => {
    const namesIn = (help) => [...help.split('Commands:')[1].matchAll(/^ {2}([a-z]+) [[< ]/gm)].map(([, name]) => name);
    const own = (names) => names.filter((name) => !['help', 'lodewright'].includes(name));
    const commands = [
      ...own(namesIn((await lodewright(['--help'])).stdout)).map((name) => [name]),
      ...own(namesIn((await lodewright(['token', '--help'])).stdout)).map((name) => ['token', name]),
    ];
    expect(commands.length).toBeGreaterThanOrEqual(13);
    for (const command of commands)
      expect((await lodewright([...command, '--help'])).stdout).toMatch(/Example:\n(.+\n)*.*lodewright /);
  });

  it('tells a wrong command line from a platform that is not running', async () => {
    const codes = await Promise.all(
      [
        ['start', '--prot', '1'],
        ['call', 'list_players'],
      ].map((args) => lodewright(args)),
    );
    expect(codes.map(({ code }) => code)).toEqual([2, 3]);
  });
});
