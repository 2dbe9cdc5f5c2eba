import { measureEdit, subjectOf } from '@lodewright/contracts';
import { connect } from '@nats-io/transport-node';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import nbt from 'prismarine-nbt';
import { Vec3 } from 'vec3';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { Dialect } from './rig/dialect.ts';
import { calls, says, turn } from './rig/model.ts';
import { natsAccess } from './rig/nats-access.ts';
import { Stack } from './rig/stack.ts';
import { until } from './rig/until.ts';

let stack, steve, dialect;

const at = (x, y, z) => ({ x, y, z });
const fill = (from, to, block, more = {}) => stack.tool('fill_blocks', { from, to, block, ...more });
const command = (text, force) => stack.tool('run_console_command', { command: text, force });
const undo = (editId, force = false) => stack.tool('undo', { editId, force });
const sees = (x, y, z, name) => expect.poll(() => steve.bot.blockAt(new Vec3(x, y, z))?.name).toBe(name);
const itemsAt = (place) => stack.console(`data get block ${place} Items`);
const forced = () => stack.console('forceload query');

/** Every block state in a box, as the second client has it. */
function view(from, to) {
  const states = [];
  for (let x = from.x; x <= to.x; x++)
    for (let y = from.y; y <= to.y; y++)
      for (let z = from.z; z <= to.z; z++) states.push(steve.bot.blockAt(new Vec3(x, y, z)).stateId);
  return states.join();
}

const HOUSE = {
  palette: { '#': 'oak_planks', G: 'glass', D: 'oak_door[facing=south]', t: 'wall_torch[facing=east]', b: 'red_bed' },
  layers: [
    ['#####', '#####', '#####', '#####', '#####'],
    ['##D##', '#...#', '#..b#', '#...#', '#####'],
    ['##.##', '#t..#', 'G...G', '#...#', '#####'],
  ],
  shapes: [{ shape: 'pyramid', from: at(0, 3, 0), to: at(4, 5, 4), block: '#', hollow: true }],
};

beforeAll(async () => {
  stack = await Stack.start();
  dialect = new Dialect(stack);
  steve = await stack.join('Steve');
  await stack.botJoined();
  // Grass would die under the builds, and the views would differ.
  await dialect.setRule('randomTickSpeed', 0);
  await stack.console('tp Steve 0.5 -60 0.5');
  await until('the land', () => steve.bot.blockAt(new Vec3(30, -61, 30)) && steve.bot.blockAt(new Vec3(-30, -61, -30)));
});
afterAll(() => stack?.stop());

it('builds a house over a chest, and undoes and redoes it exactly', async () => {
  await stack.console('forceload add 10 10');
  await stack.console(`setblock 12 -60 12 chest${dialect.items('diamond', 7, 3)}`);
  await stack.console('setblock 11 -60 13 poppy');
  await sees(11, -60, 13, 'poppy');
  const look = () => view(at(8, -63, 8), at(17, -53, 17));
  const [before, items] = [look(), await itemsAt('12 -60 12')];

  const dry = await stack.tool('build_structure', { ...HOUSE, origin: at(10, -61, 10), dryRun: true });
  expect(dry).toMatchObject({ status: 'dry_run', bounds: { from: at(10, -61, 10), to: at(14, -56, 14) } });
  expect(dry.counts).toContainEqual({ block: 'minecraft:oak_door', count: 2 });
  expect(await itemsAt('12 -60 12')).toContain('diamond');

  const built = await stack.tool('build_structure', { ...HOUSE, origin: at(10, -61, 10), force: true });
  expect(built).toMatchObject({ status: 'done', undoable: true, notes: [expect.stringContaining('12 -60 12')] });
  await sees(12, -59, 10, 'oak_door');
  await sees(11, -59, 11, 'wall_torch');
  await sees(13, -60, 11, 'red_bed');
  await sees(12, -60, 12, 'air');
  const house = look();
  expect(await stack.tool('get_block', at(11, -59, 11))).toMatchObject({ states: 'facing=east', source: 'bot' });

  const undone = await stack.tool('undo');
  expect(undone).toMatchObject({ status: 'done', undoes: built.id });
  await expect.poll(look).toBe(before);
  expect(await itemsAt('12 -60 12')).toBe(items);
  expect((await undo(built.id)).code).toBe('already_undone');
  await undo(undone.id);
  await expect.poll(look).toBe(house);
  await expect.poll(forced).toMatch(/^A force loaded chunk .* \[0, 0\]$/);
  await stack.console('forceload remove all');
});

it('undoes overlapping edits only in order, a relative command among them', async () => {
  const look = () => view(at(2, -62, 2), at(8, -56, 8));
  const before = look();
  const first = await fill(at(3, -60, 3), at(6, -58, 6), 'stone');
  const second = await command('execute at Steve run fill ~5 ~ ~5 ~7 ~1 ~7 gold_block');
  expect(second).toMatchObject({ status: 'succeeded', undoable: true });
  await sees(7, -59, 7, 'gold_block');
  expect(await undo(first.id)).toMatchObject({ code: 'conflict', detail: expect.stringContaining(second.editId) });
  await stack.tool('undo');
  await sees(5, -60, 5, 'stone');
  await stack.tool('undo');
  await expect.poll(look).toBe(before);
});

it('brings back what fell off a block, and both ends of a move', async () => {
  await stack.console('setblock -5 -60 5 stone');
  await stack.console('setblock -5 -59 5 torch');
  const { editId } = await command('clone -5 -60 5 -5 -60 5 -9 -60 5 replace move', true);
  await sees(-9, -60, 5, 'stone');
  await sees(-5, -59, 5, 'air');
  await undo(editId);
  await sees(-5, -59, 5, 'torch');
  await sees(-9, -60, 5, 'air');
});

it('undoes a whole run, from chat and over REST, and lists what stays', async () => {
  const script = `await tools.fill_blocks({ from: { x: -4, y: -60, z: -8 }, to: { x: -3, y: -60, z: -7 }, block: 'tnt' });`;
  const work = [
    calls('run_console_command', { command: 'fill -5 -60 -9 -4 -60 -8 bricks' }),
    calls('execute_code', { code: script }),
    calls('run_console_command', { command: 'give Steve cake' }),
    calls('run_console_command', { command: 'give Steve no_such_item' }),
  ];
  stack.model.on('make a mess', turn(...work), turn(says('Made.')));
  const run = await stack.run('make a mess');
  await sees(-4, -60, -8, 'tnt');
  const { items } = (await stack.rest('GET', `/v1/runs/${run.id}/edits`)).body;
  expect(items.map(({ tool }) => tool)).toEqual(['fill_blocks', 'run_console_command']);
  const { body } = await stack.rest('POST', `/v1/runs/${run.id}/undo`);
  expect(body).toMatchObject({
    undone: items.map(({ id }) => ({ editId: id })),
    irreversible: [{ what: 'give Steve cake' }],
  });
  await sees(-4, -60, -8, 'air');
  expect((await stack.tool('undo_run', { runId: body.redoId })).undoneCount).toBe(2);
  await sees(-4, -60, -8, 'tnt');
  expect(await steve.ask('!admin undo', 'Undid 2 edits')).toContain('give Steve cake');
  await sees(-5, -60, -9, 'air');
});

it('refuses bad blocks, carriers, the saved area and the land of others, and changes nothing', async () => {
  const spot = at(-20, -60, 0);
  expect((await fill(spot, spot, 'oak_plank')).detail).toContain('Did you mean minecraft:oak_planks');
  expect((await fill(spot, spot, 'oak_log[axis=w]')).detail).toContain('axis is one of x, y, z');
  expect((await fill(spot, spot, 'command_block')).code).toBe('refused');
  expect((await fill(spot, spot, 'chest{Items:[{id:"minecraft:command_block"}]}')).code).toBe('refused');
  expect((await fill(spot, at(-20, 400, 0), 'stone')).code).toBe('out_of_world');
  expect((await fill(at(12_000_005, 0, -11_999_900), at(12_000_006, 0, -11_999_900), 'air')).code).toBe('refused');
  for (const text of ['forceload add 12000000 -12000000', 'execute at Steve run setblock ~12000001 ~ ~-11999950 air'])
    expect((await command(text)).code).toBe('refused');
  expect(await command('setblock -20 -60 0 no_such_block')).toMatchObject({ status: 'failed', undoable: false });

  const { token } = await stack.newToken({ role: 'operator' });
  expect(
    await stack.tool('memorise', { name: 'farm', location: { from: at(-22, -61, -2), to: at(-18, -55, 2) } }, token),
  ).not.toHaveProperty('code');
  expect((await fill(spot, spot, 'stone', { dryRun: true })).areas).toEqual([{ name: 'farm', own: false }]);
  expect((await fill(spot, spot, 'stone')).code).toBe('needs_force');
  expect((await command('setblock -20 -60 0 stone')).code).toBe('needs_force');
  expect(await stack.console('execute if block -20 -60 0 air')).toBe('Test passed');
  expect((await fill(spot, spot, 'stone', { force: true })).status).toBe('done');
});

it('keeps a command whose place cannot be resolved out of the saved area', async () => {
  const from = (rest) => command(`execute at @e[tag=scout] ${rest}`);
  await stack.console('summon pig 0 -60 20 {Tags:["scout"],NoAI:1b}');
  // More than are followed one by one.
  for (let doubling = 0; doubling < 7; doubling++)
    await stack.console('execute at @e[tag=scout] run summon pig ~ ~ ~ {Tags:["scout"],NoAI:1b}');
  expect(await from('run tp @e[tag=scout,limit=1] ~1 ~ ~')).toMatchObject({ status: 'succeeded' });
  for (const rest of ['run forceload add ~3000 ~', 'run setblock ~3000 ~ ~ air', 'in the_nether run summon tnt'])
    expect((await from(rest)).detail).toContain('its place cannot be resolved');
  await stack.reload({ undo: { x: 10_000, z: 100_000 } });
  await stack.console('forceload add 9300 100000');
  await expect.poll(() => stack.console('execute if loaded 9300 0 100000')).toBe('Test passed');
  await stack.console('summon pig 9300 -60 100000 {Tags:["scout"],NoAI:1b}');
  expect((await from('run tp @e[tag=scout] ~200 ~ ~')).detail).toContain('copies for undo');
  await stack.console('tp @e[tag=scout] 9300 -60 100000');
  await stack.console('kill @e[tag=scout]');
  await stack.console('forceload remove all');
  await stack.reload({});
});

it('builds a turned schematic far away, with a chest too long for one command, and reads it from the region files', async () => {
  const Items = nbt.list(
    nbt.comp(
      Array.from({ length: 27 }, (_, slot) => ({
        Slot: nbt.byte(slot),
        id: nbt.string('minecraft:polished_blackstone_brick_stairs'),
        [dialect.count]: nbt.int(slot + 1),
      })),
    ),
  );
  const Blocks = nbt.comp({
    Palette: nbt.comp({ 'minecraft:oak_log[axis=x]': nbt.int(0), 'minecraft:chest[facing=north]': nbt.int(200) }),
    Data: nbt.byteArray([0, 0, -56, 1]),
    BlockEntities: nbt.list(
      nbt.comp([{ Pos: nbt.intArray([2, 0, 0]), Id: nbt.string('minecraft:chest'), Data: nbt.comp({ Items }) }]),
    ),
  });
  const Schematic = nbt.comp({
    Version: nbt.int(3),
    Width: nbt.short(3),
    Height: nbt.short(1),
    Length: nbt.short(1),
    Blocks,
  });
  mkdirSync(join(stack.folder, 'plans'));
  writeFileSync(join(stack.folder, 'plans/row.schem'), gzipSync(nbt.writeUncompressed(nbt.comp({ Schematic }))));
  writeFileSync(join(stack.folder, 'plans/text.schem'), 'not one');
  await stack.reload({ directories: ['plans'] });
  const origin = at(5_000, -60, 5_000);
  expect((await stack.tool('build_structure', { origin, file: 'text.schem' })).detail).toContain('is no schematic');
  expect(await stack.tool('build_structure', { origin, file: 'row.schem', rotation: 90 })).toMatchObject({
    status: 'done',
  });

  await stack.console('save-all');
  expect(await stack.tool('scan_blocks', { from: origin, to: at(5_001, -60, 5_002), draw: true })).toMatchObject({
    source: 'region_files',
    layers: [['#.', '#.', 'a.']],
    palette: { '#': 'minecraft:oak_log[axis=z]', a: expect.stringContaining('chest[facing=east') },
  });
  await stack.console('forceload add 5000 5000');
  expect(await stack.console(`data get block 5000 -60 5002 Items[26].${dialect.count}`)).toMatch(/: 27b?$/);
  await stack.console('setblock 5000 -60 5000 clay');
  expect(await stack.tool('get_block', { ...origin, is: 'clay' })).toMatchObject({ matches: true, source: 'rcon' });
  await stack.console('forceload remove all');
});

it('undoes a build that kill -9 of the connector cut off, and releases its chunks', async () => {
  await stack.console(`setblock 20 -60 -20 chest${dialect.items('apple', 2, 0)}`);
  await sees(20, -60, -20, 'chest');
  const look = () => view(at(9, -61, -29), at(29, -50, -9));
  const before = look();
  const checks = (y) => Array.from({ length: 18 }, (_, z) => ((y + z) % 2 ? 'a.' : '.a').repeat(9));
  const layers = Array.from({ length: 8 }, (_, y) => checks(y));
  await stack.reload({ building: { 'tick-share-percent': 10 } });
  const { id } = await stack.tool('build_structure', {
    origin: at(10, -60, -28),
    palette: { a: 'stone' },
    layers,
    force: true,
    waitSeconds: 0,
  });
  await until('the chest to be built over', () => steve.bot.blockAt(new Vec3(21, -60, -20)).name === 'stone');
  await stack.kill('mc-connector')();
  await stack.reload({});
  const { edits } = await until(
    'the journal',
    async () => (await stack.tool('edit_status', { editId: id })).edits && stack.tool('edit_status', { editId: id }),
  );
  expect(edits).toMatchObject([{ status: 'interrupted', undoable: true }]);
  await expect.poll(forced).toContain('No force loaded chunks');
  expect(await undo(id)).toMatchObject({ status: 'done' });
  await expect.poll(look).toBe(before);
  expect(await itemsAt('20 -60 -20')).toContain('apple');
});

it('undoes a build that was cancelled', async () => {
  await stack.reload({ building: { 'tick-share-percent': 10 } });
  const checks = Array.from({ length: 14 }, (_, z) => (z % 2 ? 'a ' : ' a').repeat(7));
  const tower = Array.from({ length: 12 }, (_, y) => (y % 2 ? [' '] : checks));
  const { id } = await stack.tool('build_structure', {
    origin: at(-29, -60, 12),
    palette: { a: 'stone' },
    layers: tower,
    waitSeconds: 0,
  });
  await until('the first block', () => steve.bot.blockAt(new Vec3(-28, -60, 12)).name === 'stone');
  expect(await stack.tool('edit_cancel', { editId: id })).toMatchObject({ status: 'cancelled', undoable: true });
  await stack.reload({});
  await undo(id);
  await sees(-28, -60, 12, 'air');
});

it('measures an edit before it runs', async () => {
  const nats = await connect({ ...natsAccess(stack, 'agent-orchestrator'), inboxPrefix: '_INBOX.agent-orchestrator' });
  const measure = async (tool, input) => {
    const pattern = subjectOf(measureEdit, 'default');
    const request = JSON.stringify({ pattern, id: '1', data: { requestId: 'measure', body: { tool, input } } });
    for await (const message of await nats.requestMany(pattern, request, { maxWait: 20_000 }))
      if (message.json().response?.value) return message.json().response.value.blocks;
  };
  expect(await measure('fill_blocks', { from: at(0, 0, 0), to: at(9, 9, 9), block: 'stone', hollow: true })).toBe(488);
  expect(await measure('run_console_command', { command: 'execute at Steve run fill ~ ~9 ~ ~2 ~10 ~3 stone' })).toBe(
    24,
  );
  expect(await measure('run_console_command', { command: 'setblock ~ ~ ~ stone' })).toBeNull();
  expect(await measure('run_console_command', { command: 'place structure mansion 0 0 0' })).toBeNull();
  expect(await measure('run_console_command', { command: 'time set day' })).toBe(0);
  await nats.close();
  expect(await stack.console('execute if block 0 0 0 air')).toBe('Test passed');
});

it('sets no block of an edit whose snapshot fails', async () => {
  await stack.reload({ building: { 'tick-share-percent': 1 } });
  const { id } = await fill(at(200, -40, 200), at(299, -31, 299), 'ice', { waitSeconds: 0 });
  // From here on the server turns down the clones that were planned.
  await dialect.setRule('commandModificationBlockLimit', 10);
  await stack.reload({});
  const [edit] = (await stack.tool('edit_status', { editId: id, waitSeconds: 30 })).edits;
  await dialect.setRule('commandModificationBlockLimit', 32768);
  expect(edit).toMatchObject({ status: 'failed', undoable: false, undoState: 'not_saved' });
  expect(edit.error.code).toBe('snapshot_failed');
  await stack.console('forceload add 200 200');
  await expect.poll(() => stack.console('execute if block 200 -40 200 air')).toBe('Test passed');
  await stack.console('forceload remove all');
});

it("keeps to the server's volume limit, and reuses the saved area oldest first", async () => {
  await stack.reload({ undo: { x: -500_000, 'side-chunks': 8 } });
  await dialect.setRule('commandModificationBlockLimit', 1000);
  const slab = (y) => fill(at(-30, y, -30), at(4, y, 4), 'ice');
  const [oldest, , , newest] = [await slab(-40), await slab(-30), await slab(-20), await slab(-10)];
  expect(newest).toMatchObject({ status: 'done', commands: 2 });
  expect((await undo(oldest.id)).code).toBe('expired');
  expect((await undo(newest.id)).status).toBe('done');
  await sees(4, -10, 4, 'air');
  expect((await fill(at(0, -50, 0), at(99, -50, 0), 'ice')).code).toBe('no_room');
  expect(await stack.console('execute if block 0 -50 0 air')).toBe('Test passed');
});
