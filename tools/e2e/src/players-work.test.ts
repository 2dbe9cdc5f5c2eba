import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { HOUSE } from './rig/designs.ts';
import { HostedServer } from './rig/hosted-server.ts';
import { Player } from './rig/player.ts';
import { until } from './rig/until.ts';

let hosted, stack, game;
let plot = 0;
const at = (x, y, z) => ({ x: plot * 64 + x, y: y - 60, z });
const text = (...place) => Object.values(at(...place)).join(' ');
const run = (command) => game.console(`execute positioned ${text(0, 0, 0)} run ${command}`);
const is = async (test) => (await run(`execute if block ${test}`)) === 'Test passed';
const fill = (from, to, block, more, token) => stack.tool('fill_blocks', { from, to, block, ...more }, token);
const command = (line, force) => stack.tool('run_console_command', { command: line, force });
const DIAMONDS = '{Items:[{Slot:0b,id:"minecraft:diamond",count:40}]}';

async function nextPlot(...commands) {
  await run('forceload remove all');
  plot++;
  await run('forceload add ~-16 ~-16 ~31 ~31');
  for (const line of [...commands, 'save-all flush']) await run(line);
}

async function start(settings) {
  hosted = await HostedServer.start('1.21.4', { properties: 'pause-when-empty-seconds=0\nview-distance=2', settings });
  ({ stack, game } = hosted);
  await run('difficulty peaceful');
}

const HUT = ['fill ~ ~-1 ~ ~4 ~3 ~4 oak_planks hollow', `setblock ~1 ~ ~1 chest${DIAMONDS}`];

describe.each([
  ['with RCON alone', undefined],
  ["with the server's folder", ({ directory }) => ({ directory })],
])('an edit %s', (_, settings) => {
  beforeAll(() => start(settings));
  afterAll(() => hosted?.stop());

  it('refuses a saved area that somebody uses, and takes one that is untouched', async () => {
    await nextPlot('forceload add 200000 200048', `setblock 200004 -60 200052 chest${DIAMONDS}`);
    await stack.reload({ undo: { x: 200_000, z: 200_000 } });
    expect(await fill(at(0, 0, 0), at(5, 0, 5), 'clay')).toMatchObject({ code: 'saved_area_in_use' });
    expect(await run('data get block 200004 -60 200052 Items')).toContain('diamond');
    await stack.reload({});
    expect(await fill(at(0, 0, 0), at(5, 0, 5), 'clay')).toMatchObject({ status: 'done' });
  });

  it('says that a tower would cost Bob his hut, his diamonds and his life, and builds it beside them', async () => {
    await nextPlot(...HUT);
    const bob = await Player.join('Bob', game.port, '1.21.4');
    await run('tp Bob ~2 ~ ~2');
    const tower = (x, more) => fill(at(x - 1, 0, -1), at(x + 5, 20, 5), 'stone', more);
    const losses = [`bury Bob at ${text(2, 0, 2)}`, `container at ${text(1, 0, 1)}`, "overwrite somebody's building"];
    const [dry, refused] = [await tower(0, { dryRun: true }), await tower(0)];
    expect(refused.code).toBe('needs_force');
    for (const loss of losses) for (const said of [dry.notes.join(), refused.detail]) expect(said).toContain(loss);
    expect((await command(`setblock ${text(1, 0, 1)} air`)).detail).toContain(losses[1]);
    expect(await is('~1 ~ ~1 chest')).toBe(true);
    expect(await tower(12)).toMatchObject({ status: 'done', notes: [] });
    bob.bot.end();
    await until('Bob to leave', async () => !(await run('list')).includes('Bob'));
    expect(await tower(0, { force: true })).toMatchObject({
      status: 'done',
      notes: [expect.stringContaining(losses[1])],
    });
  });

  it('does not shut a player in or bury a pet, but builds around both with a door', async () => {
    await nextPlot('summon wolf ~3 ~ ~6 {NoAI:1b,Owner:[I;1,2,3,4]}', 'summon cow ~20 ~ ~ {NoAI:1b}');
    const ada = await Player.join('Ada', game.port, '1.21.4');
    await run('tp Ada ~5 ~ ~5');
    expect((await fill(at(0, -1, 0), at(9, 4, 9), 'glass', { hollow: true })).detail).toContain('shut in Ada');
    expect((await command(`setblock ${text(3, 0, 6)} stone`)).detail).toContain(`bury a pet at ${text(3, 0, 6)}`);
    expect(await command(`setblock ${text(20, 0, 0)} stone`)).toMatchObject({ status: 'succeeded' });
    expect(await stack.tool('build_structure', { ...HOUSE, origin: at(0, -1, 0) })).toMatchObject({ status: 'done' });
    ada.bot.end();
  });

  it("changes the caller's own house freely, and not another caller's, and counts what changed", async () => {
    await nextPlot();
    const build = (more, token) => stack.tool('build_structure', { ...HOUSE, origin: at(0, -1, 0), ...more }, token);
    // The floor, four walls of 36 and the roof, with two torches.
    expect(await build()).toMatchObject({ blocks: 600, changed: 100 + 144 + 100 + 2 });
    expect(await build({ palette: { ...HOUSE.palette, G: 'blue_stained_glass' } })).toMatchObject({ changed: 8 });
    const box = [at(0, -1, 0), at(9, 4, 9)];
    expect(await fill(...box, 'birch_planks', { replace: 'spruce_planks' })).toMatchObject({ changed: 100 });
    expect(await fill(...box, 'birch_planks', { replace: 'gold_block' })).toMatchObject({ changed: 0 });
    const { token } = await stack.newToken({ role: 'operator' });
    expect((await fill(...box, 'air', {}, token)).code).toBe('needs_force');
    expect(await fill(...box, 'air', { replace: 'gold_block' }, token)).toMatchObject({ status: 'done' });
  });

  it('goes by the world as it is, where the files are old', async () => {
    await nextPlot();
    const { token } = await stack.newToken({ role: 'operator' });
    const box = [at(0, 0, 0), at(4, 2, 4)];
    await fill(...box, 'bricks', {}, token);
    expect((await fill(...box, 'clay')).code).toBe('needs_force');
    await run('save-all flush');
    await stack.tool('undo', {}, token);
    expect(await fill(...box, 'clay')).toMatchObject({ status: 'done' });
    await run(`setblock ~9 ~ ~ barrel${DIAMONDS}`);
    expect((await fill(at(8, 0, 0), at(10, 0, 0), 'air', { replace: 'barrel' })).code).toBe('needs_force');
  });

  if (!settings) return;

  it('tells a stone wall, a room and a field in the way of water from the land around them', async () => {
    const field = ['fill ~20 ~-1 ~ ~22 ~-1 ~2 farmland', 'fill ~20 ~ ~ ~22 ~ ~2 wheat'];
    await nextPlot('fill ~ ~-1 ~ ~4 ~3 ~4 stone hollow', 'setblock ~1 ~ ~1 crafting_table', ...field);
    expect((await fill(at(0, 0, 2), at(0, 1, 2), 'air')).detail).toContain('break into');
    expect((await fill(at(2, 0, 2), at(3, 2, 3), 'dirt')).detail).toContain('fill a room');
    expect((await fill(at(17, 0, 1), at(17, 0, 1), 'water')).detail).toContain('flood');
    expect(await fill(at(17, -1, 1), at(17, -1, 1), 'water')).toMatchObject({ status: 'done' });
    expect(await fill(at(-2, -1, 0), at(-1, -1, 4), 'gravel')).toMatchObject({ status: 'done' });
  });

  it("asks a person before a model's force costs somebody, once for that place and session", async () => {
    await nextPlot(...HUT, 'setblock ~20 ~ ~ oak_planks');
    const client = await stack.mcp();
    const force = (from, to, block) =>
      client.callTool({ name: 'fill_blocks', arguments: { from, to, block, force: true } });
    const answer = async (verb) => {
      const pending = async () => (await stack.rest('GET', '/v1/approvals?status=pending')).body.items[0];
      const approval = await until('an approval', pending);
      await stack.rest('POST', `/v1/approvals/${approval.id}/${verb}`);
      return approval;
    };
    const hut = [at(0, -1, 0), at(4, 3, 4)];
    const [denied, approval] = await Promise.all([force(...hut, 'air'), answer('deny')]);
    expect(approval).toMatchObject({ rule: 'force', reason: expect.stringContaining(`container at ${text(1, 0, 1)}`) });
    expect([denied.isError, await is('~1 ~ ~1 chest')]).toEqual([true, true]);

    await Promise.all([
      force(at(0, 3, 0), at(4, 3, 4), 'glass').then(() => force(at(0, 3, 0), at(0, 3, 0), 'air')),
      answer('approve'),
    ]);
    expect([await is('~ ~3 ~ air'), await is('~1 ~3 ~ glass')]).toEqual([true, true]);
    expect((await force(at(10, 0, 10), at(11, 0, 11), 'clay')).isError).toBeUndefined();
    expect((await Promise.all([force(at(20, 0, 0), at(20, 0, 0), 'air'), answer('deny')]))[0].isError).toBe(true);
    await run('setblock ~1 ~3 ~1 bookshelf');
    await run('save-all flush');
    expect((await force(at(1, 3, 1), at(1, 3, 1), 'air')).isError).toBeUndefined();
  });

  it('does not double the items of a chest that destroy spilled', async () => {
    const lying = () => run('execute if entity @e[type=item,distance=..9]');
    await nextPlot(`setblock ~ ~ ~ chest${DIAMONDS}`);
    await command(`setblock ${text(0, 0, 0)} air destroy`, true);
    expect(await lying()).toContain('passed');
    await stack.tool('undo');
    expect([await lying(), await run('data get block ~ ~ ~ Items')]).toEqual([
      'Test failed',
      expect.stringContaining('40'),
    ]);

    await command(`setblock ${text(0, 0, 0)} air destroy`, true);
    // As if somebody had picked them up.
    await run('kill @e[type=item,nbt={Item:{id:"minecraft:diamond"}}]');
    expect((await stack.tool('undo')).notes.join()).toContain(`${text(0, 0, 0)} came back empty`);
    expect([await is('~ ~ ~ chest'), await run('data get block ~ ~ ~ Items')]).toEqual([
      true,
      expect.not.stringContaining('diamond'),
    ]);
  });

  it("saves only what an edit touches, and pushes out nobody else's recent edit unasked", async () => {
    await nextPlot();
    await stack.reload({ undo: { x: -500_000, 'side-chunks': 8 } });
    const { token } = await stack.newToken({ role: 'operator' });
    const first = await fill(at(0, 0, 0), at(35, 0, 35), 'clay', {}, token);
    for (let round = 1; round <= 3; round++) {
      const shapes = [0, 511].map((far) => ({
        shape: 'box',
        from: { x: far, y: 0, z: far },
        to: { x: far, y: 0, z: far },
        block: 'clay',
      }));
      expect(await stack.tool('build_structure', { origin: at(0, round * 9, 0), shapes })).toMatchObject({
        changed: 2,
        notes: [],
      });
    }
    const wide = (more) => fill(at(0, 50, 0), at(55, 50, 55), 'clay', more);
    expect(await wide()).toMatchObject({ code: 'needs_force', detail: expect.stringContaining('last 7 days') });
    const stateOfFirst = async () => (await stack.tool('edit_status', { editId: first.id })).edits[0].undoState;
    expect(await stateOfFirst()).toBe('ready');
    expect((await wide({ force: true })).notes.join()).toContain('can no longer be undone');
    expect(await stateOfFirst()).toBe('expired');
    await stack.reload({});
  });

  it('follows a world that was restored from a backup', async () => {
    await nextPlot();
    const [world, backup] = ['world', 'backup'].map((name) => join(game.directory, name));
    const kept = await fill(at(0, 0, 0), at(3, 0, 3), 'clay');
    const undoneLater = await fill(at(10, 0, 0), at(13, 0, 3), 'clay');
    await run('save-all flush');
    cpSync(world, backup, { recursive: true });
    await stack.tool('undo', { editId: undoneLater.id });
    const vanished = await fill(at(1, 0, 1), at(2, 1, 2), 'stone');

    game.child.kill('SIGKILL');
    await until('RCON to drop', async () => (await stack.link('rcon')).state !== 'connected');
    rmSync(world, { recursive: true });
    cpSync(backup, world, { recursive: true });
    await game.launch();
    await until('RCON', async () => (await stack.link('rcon')).state === 'connected');
    expect(await stack.tool('undo', { editId: vanished.id })).toMatchObject({
      code: 'expired',
      detail: expect.stringContaining('backup'),
    });
    expect(await stack.tool('undo')).toMatchObject({ status: 'done', undoes: undoneLater.id });
    expect(await stack.tool('undo')).toMatchObject({ status: 'done', undoes: kept.id });
    expect([await is('~ ~ ~ air'), await is('~10 ~ ~ air')]).toEqual([true, true]);
  });
});
