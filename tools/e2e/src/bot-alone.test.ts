import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { findChromium, launchChromium, newTab, openPage, signInLink } from './rig/browser.ts';
import { GameServer } from './rig/game-server.ts';
import { calls, decides, says, turn } from './rig/model.ts';
import { Player } from './rig/player.ts';
import { Stack } from './rig/stack.ts';
import { until } from './rig/until.ts';

const BOTS = ['Lodewright', 'Pebble'];

let stack, game, other, steve, alex, announced, timer;
const announcer = createSocket('udp4');

const flat = (seed) => GameServer.start(['--world', 'flat', '--seed', seed, '--operators', 'Steve'], 'view-distance=3');
const get = async (path) => (await stack.rest('GET', `/v1${path}`)).body;
const recalled = async () => JSON.stringify(await stack.tool('recall', { query: 'lighthouse' }));

beforeAll(async () => {
  // Announcements are sent and heard on loopback alone.
  await once(announcer.bind(0, '127.0.0.1'), 'listening');
  announcer.setMulticastInterface('127.0.0.1');
  const announce = () => announcer.send(`[MOTD]Steve - My World[/MOTD][AD]${announced}[/AD]`, 4445, '224.0.2.60');
  timer = setInterval(() => announced && announce(), 300);
  const server = { lan: { interface: '127.0.0.1' }, bots: [{ username: 'Pebble' }] };
  [stack, game, other] = await Promise.all([
    Stack.start({ servers: { default: server }, companion: { listen: 'all' } }, undefined, ['--join', 'lan']),
    flat('1'),
    flat('2'),
  ]);
  [steve, alex] = await Promise.all(['Steve', 'Alex'].map((name) => Player.join(name, game.port, game.version)));
});
afterAll(async () => {
  clearInterval(timer);
  announcer.close();
  for (const player of [steve, alex]) player?.bot.end();
  await Promise.all([stack?.stop(), game?.stop(), other?.stop()]);
});

it('waits for a world to be opened, and joins it with every bot', async () => {
  await expect.poll(async () => (await stack.link('bot')).message).toContain('Open to LAN');
  announced = game.port;
  await until('both bots', async () => (await stack.tool('get_self', { bot: 'Pebble' })).position, 60_000);
  await until('the first bot', async () => (await stack.tool('get_self')).position, 60_000);
  expect((await get('/servers')).items).toMatchObject([{ connected: true, botAlone: true, version: game.version }]);
  expect((await stack.tool('list_players')).players.map(({ name }) => name).sort()).toEqual(['Alex', 'Steve']);
  expect(await stack.tool('get_server_info')).toMatchObject({ playersOnline: 2, timeOfDay: expect.any(Number) });
  for (const [name, x] of Object.entries({ Lodewright: 0, Pebble: -6, Steve: 8, Alex: -12 }))
    await game.console(`tp ${name} ${x}.5 -60 0.5`);
});

it('offers no tool that needs RCON, and says what it would take', async () => {
  const names = (await (await stack.mcp()).listTools()).tools.map(({ name }) => name);
  expect((await get('/tools')).items.map(({ name }) => name)).toEqual(names);
  expect(names).toEqual(expect.arrayContaining(['obtain', 'plan_craft', 'remember', 'goal_add', 'map_view']));
  expect(names.filter((name) => /^rule_|^fill_|console|^get_player|^undo|^give_memory|snapshot/.test(name))).toEqual(
    [],
  );
  expect(await stack.tool('run_console_command', { command: 'list' })).toMatchObject({ code: 'needs_rcon' });
  expect(await steve.ask('!agent build a hut', 'needs RCON')).toContain('--server-dir');
});

it('takes !bot, and answers that player alone', async () => {
  await game.console('give Lodewright oak_log 1');
  await steve.ask('!bot get oak_planks 4', 'Done.');
  await expect.poll(() => steve.count('oak_planks')).toBe(4);
  expect(alex.lines.filter((line) => /Done|RCON/.test(line))).toEqual([]);
});

it('talks in ordinary chat and runs no command, though it is an operator', async () => {
  for (const bot of BOTS) await game.console(`op ${bot}`);
  stack.model.on('Lodewright, say it', decides({ reply: '/op Alex', task: null }));
  expect(await alex.ask('Lodewright, say it', '/op Alex')).toMatch(/^<\w+> > \/op Alex$/);
  for (const bot of BOTS) await game.console(`deop ${bot}`);
  stack.model.on('a secret', decides({ reply: 'Under the oak.', task: null }));
  await alex.ask('/msg Lodewright a secret', 'Lodewright whispers to you: Under the oak.');
  expect(steve.lines.join()).not.toContain('Under the oak');
});

it("finishes a player's task, and says that their inventory was not checked", async () => {
  await game.console('give Lodewright apple 1');
  const doneWhen = { has: { player: 'Alex', item: 'apple', count: 1 } };
  stack.model.on('fetch an apple', turn(calls('obtain', { item: 'apple', player: 'Alex' })), turn(says('Here.')));
  stack.model.on('an apple please', decides({ reply: 'On it.', task: { title: 'fetch an apple', doneWhen } }));
  expect(await alex.ask('/msg Lodewright an apple please', 'one: fetch an apple')).toMatch(/Done.*not checked/);
  await expect.poll(() => alex.count('apple')).toBe(1);
});

it('builds by hand, checks goals by what the bots see, and says what it cannot check', async () => {
  const add = (doneWhen) => stack.tool('goal_add', { title: JSON.stringify(doneWhen), doneWhen });
  const finish = ({ id }) => stack.tool('goal_update', { id, status: 'done' });
  const origin = { x: 4, y: -60, z: 4 };
  const built = await add({ all: [{ block: { ...origin, is: 'bricks' } }, { has: { item: 'bricks', count: 2 } }] });
  expect(await finish(built)).toMatchObject({ code: 'goal_not_met' });
  await game.console('give Lodewright bricks 3');
  await until('the bricks', async () => JSON.stringify((await stack.tool('get_self')).inventory).includes('bricks'));
  const job = await stack.tool('place_structure', {
    origin,
    palette: { '#': 'bricks' },
    layers: [['#']],
    waitSeconds: 30,
  });
  expect(job).toMatchObject({ status: 'done' });
  expect(await finish(built)).toMatchObject({ status: 'done', check: 'passed' });

  const hidden = await add({ has: { player: 'Steve', item: 'diamond', count: 1 } });
  expect(hidden.note).toContain('inventory cannot be read');
  expect(await finish(hidden)).toMatchObject({ check: 'unchecked', note: expect.stringContaining('inventory') });
  const far = await add({ block: { x: 9000, y: 0, z: 0, is: 'stone' } });
  expect(await finish(far)).toMatchObject({ check: 'unchecked', note: expect.stringContaining('sight') });
});

it('has history, the map, and where the players in sight are', async () => {
  const { events } = await stack.tool('get_history', { kinds: ['player_chat'] });
  expect(events.map(({ player }) => player)).toEqual(['Alex']);
  await stack.tool('observe');
  expect(await get('/servers/default/terrain?dimension=minecraft:overworld')).toMatchObject({
    source: 'bots',
    regions: 4,
  });
  const { items } = await get('/servers/default/players?places=true');
  expect(items.find(({ name }) => name === 'Steve').place).toMatchObject({ x: 8.5, z: 0.5 });
});

it('says so when a player is out of sight', async () => {
  await game.console('tp Alex 900 -60 0');
  const doneWhen = { at: { player: 'Alex', x: 0, y: 200, z: 0, radius: 1 } };
  await until('Alex to be gone', async () => (await stack.tool('goal_add', { title: 'Fly', doneWhen })).note);
  expect(await alex.ask('!bot come', 'out of sight')).toContain('coordinates');
});

it.skipIf(!findChromium())('shows a dashboard that does not miss RCON', async () => {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await newTab(browser);
  await page.goto(await signInLink(stack));
  await page.getByText('Nothing does.').waitFor();
  expect(await page.locator('body').innerText()).not.toMatch(/RCON|Snapshots/);
  await openPage(page, 'Map');
  await page.waitForResponse((response) => response.url().includes('/players') && response.ok());
  expect(await page.locator('body').innerText()).not.toContain('RCON');
});

it('passes the doctor and the self-test, and has warned of nothing about RCON', async () => {
  const [doctor, selftest] = await Promise.all([
    stack.cli('doctor', '--json', '--join', 'lan', '--config', stack.settingsFile),
    stack.cli('selftest', '--json'),
  ]);
  const findings = JSON.parse(doctor.stdout).findings.filter(({ server }) => server);
  expect(findings.map(({ check, status }) => `${check} ${status}`)).toEqual(['rcon ok', 'lan ok', 'bot ok']);
  expect(JSON.parse(selftest.stdout).report).toMatch(/a bot alone\npassed: join, chat, sight\n/);
  for (const service of ['mc-connector', 'agent-orchestrator', 'prompt-vote'])
    expect(
      stack
        .log(service)
        .split('\n')
        .filter((line) => /"level":"(warn|error)".*rcon/i.test(line)),
    ).toEqual([]);
});

it('follows the game to a new port, and keeps the memories and builds of each world apart', async () => {
  await stack.tool('remember', { kind: 'note', title: 'The lighthouse is red' });
  await game.console('give Pebble bricks 60');
  await until('the bricks', async () =>
    JSON.stringify(await stack.tool('get_self', { bot: 'Pebble' })).includes('bricks'),
  );
  const wall = {
    origin: { x: -20, y: -60, z: -8 },
    palette: { '#': 'bricks' },
    layers: Array(2).fill(['#'.repeat(30)]),
  };
  const { id } = await stack.tool('place_structure', { ...wall, bot: 'Pebble', waitSeconds: 0 });
  announced = other.port;
  await game.stop();
  await until('the bot to be out', async () => (await stack.link('bot')).state !== 'connected');
  expect(await recalled()).toContain('is red');
  await stack.botJoined();
  expect(await other.console('list')).toContain('Lodewright');
  expect(await recalled()).not.toContain('is red');
  await expect
    .poll(async () => (await stack.tool('job_status', { id, bot: 'Pebble' })).error?.code)
    .toBe('other_world');
});
