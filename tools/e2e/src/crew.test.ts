import { execFileSync } from 'node:child_process';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { findChromium, launchChromium, newTab, signInLink } from './rig/browser.ts';
import { CrewArena } from './rig/crew-arena.ts';
import { calls, decides, MODEL_KEY, says, turn } from './rig/model.ts';
import { until } from './rig/until.ts';

const BOTS = ['Lodewright', 'Pebble', 'Moss'];

const SETTINGS = { companion: { 'lines-per-player-per-minute': 1000, 'follow-up-seconds': 0 } };

let arena, stack, ada;

const statuses = () => Promise.all(BOTS.map(async (bot) => (await stack.tool('job_status', { bot })).status));
const wall = (length) => ({
  palette: { '#': 'bricks', o: 'oak_planks' },
  layers: [
    ['#'.repeat(length), 'o'.repeat(length)],
    ['#'.repeat(length), 'o'.repeat(length)],
  ],
});

beforeAll(
  async () => ({ stack } = arena = await CrewArena.start(BOTS, SETTINGS, { ANTHROPIC_API_KEY: MODEL_KEY })),
  300_000,
);
afterAll(() => stack?.stop());

it('pools what they carry, gathers the rest side by side, and the first ends with the item', async () => {
  const plot = await arena.nextPlot(BOTS);
  await plot.build(
    'fill ~8 ~ ~-6 ~8 ~ ~-4 sand',
    'fill ~8 ~ ~9 ~8 ~ ~11 gravel',
    'fill ~8 ~ ~-8 ~9 ~ ~-7 sand',
    'fill ~9 ~ ~9 ~10 ~ ~11 gravel',
  );
  await plot.give([{}, { crafting_table: 1 }, { red_dye: 1 }]);
  const job = await plot.job('obtain', { item: 'red_concrete_powder', bots: BOTS });
  expect(job).toMatchObject({
    status: 'done',
    result: { gained: expect.arrayContaining([{ id: 'minecraft:red_concrete_powder', count: 8 }]) },
  });
  expect(await Promise.all(BOTS.map((bot) => plot.count(bot, 'red_concrete_powder')))).toEqual([8, 0, 0]);
  expect(new Set(job.result.sources.map(({ id }) => id))).toEqual(new Set(['minecraft:sand', 'minecraft:gravel']));
  expect(await statuses()).toEqual(['done', 'done', 'done']);
});

it('goes back to a furnace that the gathering led it away from', async () => {
  const crew = BOTS.slice(0, 2);
  const plot = await arena.nextPlot(crew);
  await plot.build('setblock ~-24 ~ ~ furnace', 'setblock ~18 ~ ~ sand');
  await plot.give([{}, { coal: 1 }]);
  expect(await plot.job('obtain', { item: 'glass', bots: crew })).toMatchObject({ status: 'done' });
  expect(await plot.count(BOTS[0], 'glass')).toBe(1);
});

it('builds in slices with materials that they pass, and plans again when one is kicked', async () => {
  const plot = await arena.nextPlot(BOTS);
  await plot.give([{ bricks: 36 }, { oak_planks: 36 }, {}]);
  const input = { ...wall(18), origin: plot.at(4, 0, 2), bots: BOTS };
  expect((await plot.job('place_structure', { ...input, dryRun: true })).result.summary).toContain(
    'they have all the materials',
  );
  const started = await stack.tool('place_structure', input);
  await until('Moss to build', async () => (await stack.tool('job_status', { bot: 'Moss' })).progress.done > 0);
  await stack.console('kick Moss');
  expect(await plot.endOf(started)).toMatchObject({
    status: 'done',
    result: { summary: 'All 72 blocks are in place.' },
  });
  expect(await plot.run('fill ~4 ~ ~2 ~21 ~1 ~2 air replace bricks')).toContain('36');
});

it('touches no site for which it cannot get the materials, and stops as one', async () => {
  const plot = await arena.nextPlot(BOTS);
  await plot.give([{ bricks: 8 }, {}, {}]);
  const refused = await plot.job('place_structure', {
    ...wall(4),
    palette: { '#': 'bricks', o: 'end_stone' },
    origin: plot.at(4, 0, 0),
    bots: BOTS,
  });
  expect([refused.error.code, await plot.count(BOTS[0], 'bricks')]).toEqual(['unobtainable', 8]);

  const { id } = await stack.tool('obtain', { item: 'dirt', count: 200, bots: BOTS });
  await until('all to dig', async () => (await Promise.all(BOTS.map((bot) => plot.count(bot, 'dirt')))).every(Boolean));
  expect(await stack.tool('job_cancel', { id })).toMatchObject({ status: 'cancelled' });
  await expect.poll(statuses).toEqual(['cancelled', 'cancelled', 'cancelled']);
});

it('gets through one door together, and shuts it', async () => {
  const plot = await arena.nextPlot(BOTS);
  await plot.build(
    'fill ~6 ~-1 ~-2 ~14 ~3 ~8 bedrock hollow',
    'setblock ~6 ~ ~3 oak_door[facing=east,half=lower]',
    'setblock ~6 ~1 ~3 oak_door[facing=east,half=upper]',
  );
  const jobs = await Promise.all(BOTS.map((bot) => plot.job('travel_to', { bot, ...plot.at(12, 0, 3) })));
  expect(jobs.map(({ status }) => status)).toEqual(['done', 'done', 'done']);
  expect(await plot.run('execute if block ~6 ~ ~3 oak_door[open=false]')).toContain('passed');
});

it('pools nothing that a bot keeps for a player, and hears her once', async () => {
  const plot = await arena.nextPlot(BOTS);
  ada = await stack.join('Ada');
  await plot.run('tp Ada ~ ~ ~9', 'give Ada iron_ingot 2');
  ada.bot.chat('Hello, everybody');
  const said = async () => (await stack.tool('get_history', { kinds: ['player_chat'] })).events.length;
  await until('the line', said);
  await until('her items', () => ada.count('iron_ingot') && ada.bot.players.Moss?.entity);
  await ada.bot.lookAt(ada.bot.players.Moss.entity.position, true);
  await ada.bot.waitForTicks(2);
  await ada.bot.tossStack(ada.bot.inventory.items()[0]);
  await until('Moss to have them', () => plot.count('Moss', 'iron_ingot'));
  const { id } = await stack.tool('obtain', { item: 'shears', bots: BOTS, waitSeconds: 3 });
  await stack.tool('job_cancel', { id });
  expect([await plot.count('Moss', 'iron_ingot'), await said()]).toEqual([2, 1]);
});

it('answers to each name with its own persona and memories, and to no other bot', async () => {
  const { model } = stack;
  const bots = [{ username: 'Pebble', persona: 'Gruff, and fond of stones.' }, { username: 'Moss' }];
  await stack.reload({ servers: { default: { bot: { 'view-distance': 4 }, bots } } });
  model.on('Pebble, I love tulips', decides({ reply: 'Moss, did you hear?', remember: 'Ada loves tulips' }));
  await ada.ask('Pebble, I love tulips', '<Pebble> Moss, did you hear?');
  await until(
    'the memory',
    async () => (await stack.sql("SELECT 1 FROM lodewright_memory.memories WHERE title LIKE '%tulips'")).length,
  );
  const told = async (name) => {
    const line = `${name}, what about tulips?`;
    model.on(line, decides({ reply: 'Let me think.' }));
    await ada.ask(line, `<${name}> Let me think.`);
    const request = JSON.stringify(model.requestsFor(line));
    return ['Gruff', 'Ada loves tulips'].map((text) => request.includes(text));
  };
  expect([await told('Pebble'), await told('Moss')]).toEqual([
    [true, true],
    [false, false],
  ]);
  expect((await stack.rest('GET', '/v1/runs?mode=chat-brain')).body.items).toHaveLength(3);
});

it('gives each bot its own queue, and a player the nearest idle one', async () => {
  const plot = await arena.nextPlot(BOTS);
  const bob = await stack.join('Bob');
  await plot.run('tp Ada ~ ~ ~9', 'tp Bob ~ ~ ~8');
  stack.model.on('stay with Ada', turn(calls('follow', { player: 'Ada' })));
  stack.model.on('Moss, stay with me', decides({ reply: 'Gladly.', task: { title: 'stay with Ada', doneWhen: null } }));
  await ada.ask('Moss, stay with me', '<Moss> Gladly.');
  await expect
    .poll(async () => (await stack.rest('GET', '/v1/servers/default/bot/job?bot=Moss')).body.job)
    .toMatchObject({ kind: 'follow', status: 'running' });
  await bob.ask('!bot follow', 'Pebble follows you');
  await bob.ask('!bot Moss stop', 'working for somebody else');
  await bob.ask('!bot stop', 'Pebble has stopped.');
  expect((await statuses()).slice(1)).toEqual(['cancelled', 'running']);
  await ada.ask('Moss, stop', '<Moss> Stopped.');
  await expect.poll(async () => (await statuses())[2]).toBe('cancelled');
  stack.model.on('think hard', turn(new Promise(() => undefined)));
  stack.model.on('Moss, think', decides({ reply: 'Hm.', task: { title: 'think hard', doneWhen: null } }));
  await ada.ask('Moss, think', '<Moss> Hm.');
  await until('the task to begin', () => stack.model.requestsFor('think hard').length);
  await bob.ask('!bot status', 'Pebble is at');
  await ada.ask('!bot stop', 'No bot has a task of yours now.');
  await expect.poll(async () => (await stack.rest('GET', '/v1/servers/default/bot/tasks')).body.items).toEqual([]);
  await bob.ask('!bot Pebble sethome', 'Pebble now lives at');
  await bob.ask('!bot Moss home', 'Moss has no home');
  await bob.ask('!bot Pebble home', 'Done.');
  bob.bot.quit();
});

it('takes "all of you, build this" as one task', async () => {
  const plot = await arena.nextPlot(BOTS);
  await plot.run('tp Ada ~-3 ~ ~');
  await plot.give([{}, { bricks: 18 }, { oak_planks: 18 }]);
  const [line, title] = ['all of you, build this wall', 'build the wall'];
  stack.model.on(
    title,
    turn(calls('place_structure', { ...wall(9), origin: plot.at(4, 0, 2) })),
    turn(says('It stands.')),
  );
  stack.model.on(line, decides({ reply: 'We will.', task: { title, doneWhen: null } }));
  await ada.ask(line, '<Lodewright> We will.');
  await until('the end', () => ada.lines.some((text) => text.includes(`Done: ${title}`)), 90_000);
  expect(await plot.run('fill ~4 ~ ~2 ~12 ~1 ~3 air')).toContain('36');
  expect(await statuses()).toEqual(['done', 'done', 'done']);
});

it.skipIf(!findChromium() && !process.env.CI)('shows each bot in the dashboard and the metrics', async () => {
  const plot = await arena.nextPlot(BOTS);
  await plot.give([{ stick: 1 }, { flint: 1 }, {}]);
  await stack.tool('follow', { bot: 'Pebble', player: 'Ada', waitSeconds: 0 });
  const browser = await launchChromium();
  try {
    const page = await newTab(browser);
    const textOf = (name) => page.getByRole('region', { name, exact: true }).textContent();
    await page.goto(await signInLink(stack));
    await page.getByRole('link', { name: 'Bot', exact: true }).click();
    await expect.poll(() => textOf('Inventory')).toMatch(/stick/i);
    await page.getByLabel('Bot', { exact: true }).selectOption('Pebble');
    await expect.poll(() => textOf('Inventory')).toMatch(/flint/i);
    await page.getByRole('button', { name: 'Stop', exact: true }).click();
    await expect.poll(async () => (await statuses())[1]).toBe('cancelled');
  } finally {
    await browser.close();
  }
  const metrics = await fetch(`${stack.connection.health['mc-connector']}/metrics`);
  expect(await metrics.text()).toMatch(/jobs_total\{[^}]*bot="Pebble"/);
});

it('adds and removes a bot at a reload, and leaves the others in the game', async () => {
  const joins = async () =>
    (await stack.tool('poll_events', { bot: 'Pebble', after: 0, limit: 200 })).events.filter(
      ({ type }) => type === 'joined',
    ).length;
  const before = await joins();
  await stack.reload({
    servers: { default: { bot: { 'view-distance': 4 }, bots: [{ username: 'Pebble' }, { username: 'Fern' }] } },
  });
  await expect.poll(() => stack.console('list'), { timeout: 60_000 }).toMatch(/^(?!.*Moss).*Fern/);
  expect((await stack.tool('get_self', { bot: 'Moss' })).detail).toContain('It has Lodewright, Pebble, Fern');
  expect([await joins(), (await stack.tool('list_players')).players.map(({ name }) => name)]).toEqual([
    before,
    ['Ada'],
  ]);
});

it('works on while one bot hangs and then crashes, and brings that one back', async () => {
  const plot = await arena.nextPlot(['Pebble']);
  // Fern's, since it joined last.
  const pid = Number(execFileSync('pgrep', ['-n', '-P', String(stack.connection.pids['mc-connector'])]));
  process.kill(pid, 'SIGSTOP');
  try {
    expect(await plot.job('travel_to', { bot: 'Pebble', ...plot.at(6, 0, 0) })).toMatchObject({ status: 'done' });
    expect(await ada.ask('!bot status', ' is at ')).not.toContain('Fern');
  } finally {
    process.kill(pid, 'SIGKILL');
  }
  const states = async () => (await stack.rest('GET', '/v1/servers')).body.items[0].bots.map(({ state }) => state);
  await expect.poll(states).toEqual(['connected', 'connected', 'connecting']);
  await expect.poll(states, { timeout: 60_000 }).toEqual(['connected', 'connected', 'connected']);
});
