import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { HostedServer } from './rig/hosted-server.ts';
import { calls, says, turn } from './rig/model.ts';
import { Player } from './rig/player.ts';
import { box, tavern } from './rig/tavern.ts';
import { until } from './rig/until.ts';

const PNG = /^iVBORw0KGgo/;
const at = (x, y, z) => ({ x, y: y - 60, z });

let hosted, stack, steve;

const run = async (...commands) => {
  for (const command of commands) await hosted.game.console(command);
};
const has = async ({ x, y, z }, block) =>
  (await hosted.game.console(`execute if block ${x} ${y} ${z} ${block}`)) === 'Test passed';

beforeAll(async () => {
  const settings = ({ directory }) => ({ directory, bot: {}, 'trust-offline-names': true });
  hosted = await HostedServer.start('1.21.4', { settings });
  ({ stack } = hosted);
  await stack.botJoined();
  steve = await Player.join('Steve', hosted.game.port, '1.21.4');
});
afterAll(() => hosted?.stop());

describe('a dry run', () => {
  const origin = at(-30, -1, -30);

  it('gives a plan that is drawn, moved and built with no design sent again', async () => {
    const { planId, warnings } = await stack.tool('build_structure', { ...tavern(), origin, dryRun: true });
    expect(warnings).toEqual([]);
    const views = [{}, { view: 'top' }, { view: 'corners' }, { cutAtY: -59 }];
    const pictures = await Promise.all(views.map((view) => stack.tool('render_view', { planId, ...view })));
    for (const picture of pictures)
      expect(picture).toMatchObject({ png: expect.stringMatching(PNG), shows: 'design', isOutsideText: false });
    expect(new Set(pictures.map(({ png }) => png)).size).toBe(4);

    const { token } = await stack.newToken({ role: 'operator' });
    expect(await stack.tool('build_structure', { planId }, token)).toMatchObject({ status: 404 });
    const { id } = await stack.tool('build_structure', { planId, origin: at(-30, -1, 0) });
    expect([await has(at(-25, 0, 6), 'oak_door'), await has(at(-25, 0, -24), 'air')]).toEqual([true, true]);
    expect((await stack.tool('get_design', { planId: id })).input).toEqual({ ...tavern(), origin: at(-30, -1, 0) });
  });

  it('of a fill gives a plan too', async () => {
    const { planId } = await stack.tool('fill_blocks', {
      from: at(-5, 0, -5),
      to: at(-4, 0, -5),
      block: 'bricks',
      dryRun: true,
    });
    expect(await stack.tool('build_structure', { planId })).toMatchObject({ status: 'done', changed: 2 });
  });

  it('says what a builder would notice', async () => {
    const faults = [
      box('spruce_planks', [5, 4, 3]),
      box('air', [4, 7, 2], [4, 8, 2]),
      box('barrel', [5, 1, 5]),
      box('gravel', [3, 4, 4]),
      box('oak_wall_sign[facing=north]', [2, 3, 7]),
    ];
    const unlit = tavern().shapes.filter(({ block }) => !/torch|lantern/.test(block));
    const design = { shapes: [...unlit, ...faults], origin: at(-30, 2, -30), dryRun: true };
    expect((await stack.tool('build_structure', design)).warnings.map(({ kind }) => kind)).toEqual([
      ...['closed_room', 'blocked_door', 'blocked_ladder', 'roof_hole'],
      ...['falls', 'pops_off', 'dark_floor', 'overhang'],
    ]);
  });

  it.each([
    [{ layers: [['a']], palette: { a: 'stone' } }, 'origin'],
    [{ planId: 'the last one' }, 'no plan or build of that id'],
  ])('refuses %j, and names the cause', async (input, cause) => {
    expect((await stack.tool('build_structure', input)).detail).toContain(cause);
  });
});

describe('a view of the world', () => {
  it('reaches an MCP client as an image, beside its text', async () => {
    const { content, structuredContent } = await (
      await stack.mcp()
    ).callTool({ name: 'render_view', arguments: { from: at(-9, -2, -9), to: at(9, 9, 9) } });
    expect(content[1]).toEqual({ type: 'image', mimeType: 'image/png', data: expect.stringMatching(PNG) });
    expect(structuredContent).toMatchObject({ shows: 'world', isOutsideText: true, unknown: 0 });
    expect(content[0].text.length).toBeLessThan(500);
  });

  it.each([
    [{ from: at(0, 0, 0), to: at(300, 0, 0) }, 'too_large'],
    [{ from: at(90_000, 0, 0), to: at(90_001, 0, 0) }, 'not_seen'],
    [{ from: at(0, 0, 0) }, 'invalid_input'],
    [{ editId: crypto.randomUUID() }, 'not_found'],
  ])('of %j is refused with %s', async (input, code) => {
    expect((await stack.tool('render_view', input)).code).toBe(code);
  });

  it('is surveyed for its ground, water, trees, neighbours and best spot', async () => {
    await run('fill 10 -61 -30 13 -61 -15 water', 'fill 14 -60 -30 17 -55 -27 oak_log', 'setblock 41 -60 -22 torch');
    const survey = await until('the bot to see it', async () => {
      const seen = await stack.tool('survey_site', { from: at(10, 0, -30), to: at(41, 0, -15) });
      return seen.columns.settled > 0 && seen;
    });
    expect(survey).toMatchObject({
      ground: { lowest: -62, highest: -61 },
      best: { from: { y: -61 }, earthworks: 0, underTrees: 0 },
    });
    expect(survey.cover[0]).toBe('~~TT.......#####');
  });
});

describe('long work', () => {
  it('shows its progress on a boss bar, which goes when it ends', async () => {
    hosted.relay.delayMs = 20;
    const shapes = Array.from({ length: 400 }, (_, index) =>
      box('stone', [(index % 20) * 2, 0, Math.floor(index / 20) * 2]),
    );
    stack.model.on(
      'many posts',
      turn(calls('build_structure', { origin: at(60, 0, 60), shapes, waitSeconds: 0 })),
      turn(says('Begun.')),
    );
    await steve.ask('!agent many posts', 'Begun.');
    await until('the bar', () => steve.barTitles.some((title) => /^placing blocks: \d+%$/.test(title)), 60_000);
    hosted.relay.delayMs = 0;
    await expect.poll(() => steve.bars, { timeout: 60_000 }).toBe(0);
  });
});

describe('get_player', () => {
  const lookingAt = async () => (await stack.tool('get_player', { player: 'Steve' })).lookingAt;

  it('gives enchantments, and what a shulker box holds', async () => {
    const sword = '{id:"minecraft:iron_sword",count:1,components:{"minecraft:custom_name":\'"Obey"\'}}';
    await run('give Steve bow[enchantments={power:2}]', `give Steve shulker_box[container=[{slot:0,item:${sword}}]]`);
    expect((await stack.tool('get_player', { player: 'Steve' })).inventory).toMatchObject([
      { id: 'minecraft:bow', enchantments: [{ id: 'minecraft:power', level: 2 }] },
      { contents: [{ id: 'minecraft:iron_sword', customName: '<text1>' }] },
    ]);
  });

  it.each([
    ["the bot's view", true, true],
    ['region files', false, true],
    ['RCON alone', false, false],
  ])('says what they look at from %s', async (_, enabled, hasFolder) => {
    const { game, relay } = hosted;
    const server = { host: '127.0.0.1', port: game.port, rcon: { port: relay.port }, bot: { enabled } };
    await stack.reload({ servers: { default: { ...server, directory: hasFolder ? game.directory : undefined } } });
    await until('the bot', async () => (await stack.link('bot')).state === (enabled ? 'connected' : 'off'));
    await run('fill 1 -60 0 9 -57 0 air', 'fill 3 -60 0 3 -59 0 vine', 'setblock 8 -59 0 crying_obsidian');
    await run('tp Steve 0.5 -60 0.5 -90 0', 'save-all flush');
    await expect.poll(lookingAt).toEqual({ ...at(8, 1, 0), block: 'minecraft:crying_obsidian', face: 'west' });
    // The files do not have this yet.
    await run('setblock 6 -59 0 cherry_planks');
    await expect.poll(lookingAt).toMatchObject({ x: 6, block: 'minecraft:cherry_planks' });
    await run('tp Steve 0.5 -60 0.5 0 -90');
    await expect.poll(lookingAt).toBeNull();
    const { code } = await stack.tool('get_block', at(8, 1, 0));
    expect(code).toBe(hasFolder ? undefined : 'not_seen');
  });
});
