import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { GARDEN_SPOTS, HOUSE, HOUSE_WITH_GARDEN } from './rig/designs.ts';
import { HostedServer } from './rig/hosted-server.ts';
import { calls, turn } from './rig/model.ts';
import { Player } from './rig/player.ts';
import { until } from './rig/until.ts';

let hosted, stack, relay, game;

const at = (x, y, z) => ({ x, y, z });
const released = () => expect.poll(() => game.console('forceload query')).toContain('No force loaded');

/** Resolves once nothing has been sent for a while, with how much was since `mark`. */
async function sentSince(mark) {
  for (let seen = -1; seen !== relay.commands.length; await sleep(700)) seen = relay.commands.length;
  return relay.commands.length - mark;
}

beforeAll(async () => {
  const properties = 'pause-when-empty-seconds=1\nview-distance=3';
  hosted = await HostedServer.start('1.21.11', { properties, rcon: { 'timeout-seconds': 3 } });
  ({ stack, relay, game } = hosted);
  await until('the pause', () => game.output.includes('pausing'));
});
afterEach(() => Object.assign(relay, { delayMs: 0, intercept: (command) => command }));
afterAll(() => hosted?.stop());

it('sets a block on a paused server in at most eight commands, and undoes it', async () => {
  // The first edit of a world also gives it its id.
  await stack.tool('run_console_command', { command: 'setblock -200 -60 200 stone' });
  await released();
  await sentSince(0);
  const mark = relay.commands.length;
  const answer = await stack.tool('run_console_command', { command: 'setblock 200 -60 200 stone' });
  // A look for leftover objectives can fall in the same moment, and is no part of the edit.
  const sent = relay.commands.slice(mark).filter((command) => command !== 'scoreboard objectives list');
  expect(sent.slice(8), sent.join('\n')).toEqual([]);
  expect(answer).toMatchObject({ status: 'succeeded', undoable: true });
  await released();
  expect(await hosted.has(200, -60, 200, 'stone')).toBe(true);
  expect(await stack.tool('undo')).toMatchObject({ status: 'done', spared: 0 });
  expect(await hosted.has(200, -60, 200, 'air')).toBe(true);
});

it('waits for chunks that take longer to generate than an RCON command may', async () => {
  let slow = 1;
  relay.intercept = async (command) => (
    command.includes('forceload add') && slow-- > 0 && (await sleep(3500)),
    command
  );
  const fill = (x) => stack.tool('fill_blocks', { from: at(x, -60, 0), to: at(x + 3, -60, 3), block: 'clay' });
  expect(await Promise.all([fill(4000), fill(5000)])).toMatchObject([{ status: 'done' }, { status: 'done' }]);
  expect(await hosted.has(5003, -60, 3, 'clay')).toBe(true);
});

it('carries on when a chunk that was loaded goes in mid-edit', async () => {
  await released();
  await game.console('forceload add 600 600');
  relay.intercept = async (command) => {
    if (!/^fill .*clay/.test(command)) return command;
    relay.intercept = (next) => next;
    await game.console('forceload remove all');
    return command;
  };
  const box = { from: at(600, -60, 600), to: at(601, -60, 601) };
  expect(await stack.tool('fill_blocks', { ...box, block: 'clay' })).toMatchObject({ status: 'done' });
  expect(await stack.tool('undo')).toMatchObject({ status: 'done' });
  expect(await hosted.has(600, -60, 600, 'air')).toBe(true);
});

it('counts and finds blocks with RCON alone, in far fewer commands than blocks', async () => {
  await stack.tool('build_structure', { ...HOUSE, origin: at(300, -61, 300) });
  await released();
  const mark = relay.commands.length;
  const box = { from: at(300, -61, 300), to: at(309, -56, 309) };
  const scan = await stack.tool('scan_blocks', { ...box, find: ['oak_door', 'wall_torch', 'chest'] });
  expect(relay.commands.length - mark).toBeLessThan(50);
  expect(scan).toMatchObject({ source: 'rcon', unknown: 596 });
  expect(scan.found).toEqual([
    { block: 'minecraft:oak_door', ...at(304, -60, 300) },
    { block: 'minecraft:oak_door', ...at(304, -59, 300) },
    { block: 'minecraft:wall_torch', ...at(301, -58, 302) },
    { block: 'minecraft:wall_torch', ...at(301, -58, 307) },
  ]);
  const hurried = await stack.tool('scan_blocks', { ...box, find: ['glass', 'cobblestone'], waitSeconds: 0 });
  expect(hurried.counts).toEqual([
    { block: 'minecraft:cobblestone', count: 100 },
    { block: 'minecraft:glass', count: 8 },
  ]);
  expect(hurried.notes[0]).toContain('waitSeconds');
  expect((await stack.tool('scan_blocks', { ...box, find: ['glas'] })).code).toBe('invalid_input');
  const { token } = await stack.newToken({ role: 'viewer' });
  await released();
  expect((await stack.tool('scan_blocks', { ...box, find: ['glass'] }, token)).code).toBe('not_seen');
});

it.each(['REST', 'MCP', 'a run'])('stops a scan when its caller over %s has gone', async (way) => {
  const layers = [Array.from({ length: 20 }, (_, z) => (z % 2 ? 'a.' : '.a').repeat(10))];
  await stack.tool('build_structure', { origin: at(400, -60, 400), palette: { a: 'clay' }, layers });
  await released();
  relay.delayMs = 50;
  const input = { from: at(400, -60, 400), to: at(419, -60, 419), find: ['clay'], limit: 200, waitSeconds: 40 };
  const [mark, caller] = [relay.commands.length, new AbortController()];
  const { signal } = caller;
  if (way === 'REST') {
    const { url, token } = stack.connection;
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
    const init = { method: 'POST', headers, body: JSON.stringify(input), signal };
    fetch(`${url}/v1/servers/default/tools/scan_blocks`, init).catch(() => undefined);
  } else if (way === 'MCP') {
    (await stack.mcp())
      .callTool({ name: 'scan_blocks', arguments: input }, undefined, { signal })
      .catch(() => undefined);
  } else {
    stack.model.on('count the clay', turn(calls('scan_blocks', input)));
    const id = await stack.startRun('count the clay');
    signal.onabort = () => stack.rest('POST', `/v1/runs/${id}/cancel`);
  }
  await until('the scan', () => relay.commands.length > mark + 10);
  caller.abort();
  // To its end it would take over 300.
  expect(await sentSince(mark)).toBeLessThan(100);
  await released();
});

it('builds a hedge that lasts and a fountain that flows, and takes both back', async () => {
  const origin = at(100, -61, 100);
  const has = ([x, y, z], block) => hosted.has(origin.x + x, origin.y + y, origin.z + z, block);
  const built = await stack.tool('build_structure', { ...HOUSE_WITH_GARDEN, origin });
  expect(built).toMatchObject({ status: 'done' });
  const steve = await Player.join('Steve', game.port, '1.21.11');
  await game.console('tp Steve 95 -60 95');
  await game.console('setblock 96 -55 96 oak_leaves');
  await game.console('gamerule random_tick_speed 1000');
  await expect.poll(() => has(GARDEN_SPOTS.fall, 'water')).toBe(true);
  await expect.poll(() => hosted.has(96, -55, 96, 'air')).toBe(true);
  await game.console('gamerule random_tick_speed 3');
  expect(await has(GARDEN_SPOTS.hedge, 'oak_leaves[persistent=true]')).toBe(true);

  expect(await stack.tool('undo', { editId: built.id })).toMatchObject({ status: 'done', spared: 0 });
  await game.console('forceload add 100 200 120 210');
  await expect.poll(() => game.console('execute if blocks 99 -60 99 120 -54 110 99 -60 199 all')).toContain('passed');
  await game.console('forceload remove all');
  steve.bot.end();
});
