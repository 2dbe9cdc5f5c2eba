import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { HOUSE } from './rig/designs.ts';
import { HostedServer } from './rig/hosted-server.ts';
import { until } from './rig/until.ts';

// One from before `strict`, which also has blocks behind an experiment, and one from after.
describe.each(['1.20.4', '1.21.11'])('an undo on %s', (version) => {
  let hosted;
  let plot = 0;
  const at = (x, y, z) => ({ x: plot * 64 + x, y: y - 60, z });
  const run = (command) => hosted.game.console(`execute positioned ${plot * 64} -60 0 run ${command}`);
  const is = async (test) => (await run(`execute if block ${test}`)) === 'Test passed';
  const tool = (name, input) => hosted.stack.tool(name, input);
  const fill = (from, to, block, more) => tool('fill_blocks', { from, to, block, ...more });
  const drops = () => run('execute if entity @e[type=item,distance=..30]');
  const items = (id, count) =>
    `{Items:[{Slot:0b,id:"minecraft:${id}",${version === '1.20.4' ? 'Count' : 'count'}:${count}}]}`;

  /** A plot of its own, and at z 64 one that stays untouched. */
  async function nextPlot() {
    await run('forceload remove all');
    plot++;
    await run('forceload add ~-16 ~-16 ~31 ~95');
  }
  const isAsItWas = async () =>
    (await run('execute if blocks ~-12 ~-2 ~-12 ~20 ~12 ~20 ~-12 ~-2 ~52 all')).includes('passed');
  async function ticks(count) {
    const now = async () => Number(/\d+/.exec(await run('time query gametime'))[0]);
    const end = (await now()) + count;
    await until('ticks', async () => (await now()) > end);
  }

  beforeAll(async () => {
    hosted = await HostedServer.start(version, { properties: 'pause-when-empty-seconds=0' });
    await run(`gamerule ${version === '1.20.4' ? 'randomTickSpeed' : 'random_tick_speed'} 0`);
  });
  afterAll(() => hosted?.stop());

  it('leaves what a player put inside, and counts it', async () => {
    await nextPlot();
    await fill(at(0, 0, 0), at(6, 4, 6), 'stone', { hollow: true });
    await run('fill ~2 ~1 ~2 ~4 ~2 ~4 diamond_block');
    await run('setblock ~0 ~2 ~3 gold_block');
    expect(await tool('undo')).toMatchObject({ status: 'done', spared: 19 });
    expect(await is('~0 ~2 ~3 gold_block')).toBe(true);
    expect(await run('fill ~2 ~1 ~2 ~4 ~2 ~4 air replace diamond_block')).toContain('18');
    await run('setblock ~0 ~2 ~3 air');
    expect(await isAsItWas()).toBe(true);
  });

  it('takes an opened door and spread grass for its own, and drops no door, bed or tall plant', async () => {
    await nextPlot();
    await tool('build_structure', {
      origin: at(0, 0, 0),
      palette: { d: 'dirt', D: 'oak_door', b: 'red_bed[facing=east]', p: 'peony', l: 'lever[face=floor]' },
      layers: [['dddddd'], ['Db.pl.']],
    });
    await run('setblock ~5 ~ ~ grass_block');
    await run('setblock ~4 ~1 ~ lever[face=floor,powered=true]');
    await run('setblock ~ ~1 ~ oak_door[open=true]');
    expect(await is('~ ~2 ~ oak_door')).toBe(true);
    expect(await tool('undo')).toMatchObject({ status: 'done', spared: 0 });
    expect([await isAsItWas(), await drops()]).toEqual([true, 'Test failed']);
  });

  it('does not set back what it never changed, nor break what stands at its edge', async () => {
    await nextPlot();
    for (const command of ['setblock ~1 ~-1 ~ farmland', 'setblock ~1 ~ ~ wheat', 'setblock ~2 ~ ~ grass_block'])
      await run(command);
    await run('setblock ~2 ~1 ~ poppy');
    await fill(at(0, 0, 0), at(3, 0, 0), 'glass', { replace: 'air' });
    await run('setblock ~1 ~ ~ wheat[age=7]');
    expect(await tool('undo')).toMatchObject({ status: 'done', spared: 0 });
    for (const test of ['~1 ~ ~ wheat[age=7]', '~2 ~1 ~ poppy', '~ ~ ~ air', '~3 ~ ~ air'])
      expect([test, await is(test)]).toEqual([test, true]);
  });

  it('keeps a chest of its own that a player has filled', async () => {
    await nextPlot();
    await tool('build_structure', { origin: at(0, 0, 0), palette: { c: 'chest', s: 'stone' }, layers: [['cscs']] });
    await run(`data merge block ~ ~ ~ ${items('diamond', 40)}`);
    expect(await tool('undo')).toMatchObject({ status: 'done', spared: 1 });
    expect(await run('data get block ~ ~ ~ Items')).toContain('diamond');
    expect([await is('~1 ~ ~ air'), await is('~2 ~ ~ air')]).toEqual([true, true]);
  });

  it('refuses to bring back a moved chest whose items were taken since', async () => {
    await nextPlot();
    await run(`setblock ~ ~ ~ chest${items('emerald', 5)}`);
    const [from, to] = [at(0, 0, 0), at(9, 0, 0)].map(({ x, y, z }) => `${x} ${y} ${z}`);
    await tool('run_console_command', { command: `clone ${from} ${from} ${to} replace move`, force: true });
    await run('data remove block ~9 ~ ~ Items[0]');
    expect(await tool('undo')).toMatchObject({ code: 'container_changed', detail: expect.stringContaining(to) });
    expect(await is('~ ~ ~ air')).toBe(true);
    expect(await tool('undo', { force: true })).toMatchObject({ status: 'done' });
    expect(await run('data get block ~ ~ ~ Items')).toContain('emerald');
  });

  it('drains a flood, which comes back with the undo of that', async () => {
    await nextPlot();
    await fill(at(0, 0, 0), at(2, 0, 2), 'water');
    await expect.poll(() => is('~9 ~ ~1 water')).toBe(true);
    expect(await tool('undo')).toMatchObject({ status: 'done', spared: 0 });
    await expect.poll(isAsItWas).toBe(true);
    await tool('undo', { editId: (await tool('edit_status')).edits[0].id });
    await expect.poll(() => is('~9 ~ ~1 water')).toBe(true);
  });

  it('takes back sand that fell', async () => {
    await nextPlot();
    await fill(at(0, 9, 0), at(4, 9, 4), 'sand');
    await expect.poll(() => is('~4 ~ ~4 sand')).toBe(true);
    await ticks(2);
    expect(await tool('undo')).toMatchObject({ status: 'done', spared: 0 });
    expect(await isAsItWas()).toBe(true);
  });

  it('takes back a house with a torch added, in at most 30 commands', async () => {
    await nextPlot();
    await tool('build_structure', { ...HOUSE, origin: at(0, 0, 0) });
    await run('setblock ~5 ~1 ~5 gold_block');
    const mark = hosted.relay.commands.length;
    expect(await tool('undo')).toMatchObject({ status: 'done', spared: 1 });
    expect(hosted.relay.commands.length - mark).toBeLessThanOrEqual(30);
    expect(await run('setblock ~5 ~1 ~5 air')).toContain('Changed');
    expect([await isAsItWas(), await drops()]).toEqual([true, 'Test failed']);
  });

  it('drops no torch of its own when a later block stands between it and the rest', async () => {
    await nextPlot();
    const palette = { s: 'stone', t: 'wall_torch[facing=east]' };
    await tool('build_structure', { origin: at(0, 0, 0), palette, layers: [['st.', 's..', 'st.']] });
    await run('setblock ~1 ~ ~1 gold_block');
    expect(await tool('undo')).toMatchObject({ status: 'done', spared: 1 });
    expect([await is('~1 ~ ~2 air'), await drops()]).toEqual([true, 'Test failed']);
  });

  it('is preceded by a scan that lists every match in a few commands, and leaves no marker', async () => {
    await nextPlot();
    await tool('build_structure', { ...HOUSE, origin: at(-5, 0, -5) });
    const mark = hosted.relay.commands.length;
    const box = { from: at(-5, 0, -5), to: at(4, 5, 4), limit: 200 };
    const { found } = await tool('scan_blocks', { ...box, find: ['oak_planks', 'glass'] });
    expect(hosted.relay.commands.length - mark).toBeLessThan(20);
    const keys = { '#': 'minecraft:oak_planks', G: 'minecraft:glass' };
    const drawn = HOUSE.layers.flatMap((rows, y) =>
      rows.flatMap((row, z) =>
        [...row].flatMap((key, x) => (keys[key] ? [{ block: keys[key], ...at(x - 5, y, z - 5) }] : [])),
      ),
    );
    expect(found).toEqual(drawn);
    expect(await run('execute if entity @e[type=marker]')).toBe('Test failed');
  });

  it('names only blocks that the server has', async () => {
    await nextPlot();
    const isKnown = version === '1.21.11';
    await tool('run_console_command', {
      command: `clone ${plot * 64} -61 0 ${plot * 64 + 1} -61 0 ${plot * 64} -60 0`,
    });
    await run('setblock ~ ~ ~ stone');
    await tool('undo');
    await run('setblock ~1 ~ ~ bricks');
    await tool('run_console_command', {
      command: `clone ${plot * 64} -60 0 ${plot * 64 + 1} -60 0 ${plot * 64} -58 0`,
    });
    await run('setblock ~ ~2 ~ clay');
    expect(await tool('undo')).toMatchObject({ status: 'done', spared: 1 });
    for (const registry of ['block', 'item']) {
      const { values } = await tool('get_registry_values', { registry, filter: 'crafter' });
      expect(values.includes('minecraft:crafter')).toBe(isKnown);
    }
    const { status, detail } = await fill(at(5, 0, 0), at(5, 0, 0), 'crafter');
    expect(status === 'done' ? 'done' : detail).toContain(isKnown ? 'done' : 'experiment');
  });
});
