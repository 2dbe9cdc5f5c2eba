import { once } from 'node:events';
import { Vec3 } from 'vec3';
import { afterAll, beforeAll, describe, test } from 'vitest';
import { Playground, until, VERSIONS } from '../testing/playground.ts';

const UP = new Vec3(0, 1, 0);

describe.concurrent.each(VERSIONS)('building on %s', (version) => {
  const playground = new Playground(version);
  beforeAll(() => playground.start('spawn-protection=4\n', '--operators', 'Admin'));
  afterAll(() => playground.server.remove());
  const is = async (visitor, place, block) =>
    (await visitor.run(`execute if block ${place} ${block}`)) === 'Test passed';

  test('a dig needs time, reach and the right tool, and wears the tool out', async ({ expect }) => {
    const visitor = await playground.visit();
    const { bot } = visitor;
    const dig = (block, status) =>
      bot._client.write('block_dig', { status, location: block.position, face: 1, sequence: 0 });
    for (const block of [await visitor.set(1, 0, 0, 'glass'), await visitor.set(7, 0, 0, 'poppy')]) {
      const resent = once(bot, `blockUpdate:${block.position}`);
      dig(block, 0);
      dig(block, 2);
      expect((await resent)[1].name).toBe(block.name);
    }

    // The dig that was ended too soon takes its whole time.
    await until(() => visitor.block(1, 0, 0).name === 'air');
    await visitor.set(1, 0, 0, 'iron_ore');
    await visitor.hold(version === '1.20.1' ? 'iron_pickaxe{Damage:249}' : 'iron_pickaxe[damage=249]');
    dig(visitor.block(1, 0, 0), 0);
    await bot.waitForTicks(16);
    dig(visitor.block(1, 0, 0), 2);
    await expect.poll(() => visitor.count('iron_pickaxe')).toBe(0);
    await visitor.run('tp @s ~1 ~ ~');
    await expect.poll(() => visitor.count('raw_iron')).toBe(1);

    // With enough haste a bare hand breaks stone, and still gets nothing from it.
    await visitor.run('effect give @s haste 9 255');
    const stone = await visitor.set(3, 0, 0, 'stone');
    dig(stone, 0);
    await bot.waitForTicks(4);
    dig(stone, 2);
    await expect.poll(() => visitor.block(3, 0, 0).name).toBe('air');
    expect(await visitor.run('execute unless entity @e[type=item,distance=..9]')).toBe('Test passed');
  });

  test('placing sets states and keeps out of bodies, and doors open', async ({ expect }) => {
    const visitor = await playground.visit();
    const { bot } = visitor;
    const place = async (item, on, face = UP) => {
      await visitor.hold(item);
      await bot._placeBlockWithOptions(on, face, { forceLook: true });
    };
    await visitor.run('summon cow ~-2 ~ ~ {NoAI:1b}');
    for (const x of [0, -2]) await expect(place('dirt', visitor.block(x, -1, 0))).rejects.toThrow('refused');
    const wall = await visitor.set(0, 0, 3, 'stone');
    await place('ladder', wall, new Vec3(0, 0, -1));
    await place('torch', wall, new Vec3(1, 0, 0));
    await place('birch_log', wall, new Vec3(-1, 0, 0));
    await bot.lookAt(visitor.origin.offset(9, 0, 0), true);
    await bot.waitForTicks(2);
    await place('oak_door', visitor.block(2, -1, 0));
    await place('red_bed', visitor.block(3, -1, 0));
    await bot.activateBlock(await visitor.set(2, 0, -1, 'iron_trapdoor'));
    await bot.activateBlock(visitor.block(2, 0, 0));
    await until(() => visitor.block(2, 1, 0).getProperties().open);
    for (const [at, block] of Object.entries({
      '~ ~ ~2': 'ladder[facing=north]',
      '~1 ~ ~3': 'wall_torch[facing=east]',
      '~-1 ~ ~3': 'birch_log[axis=x]',
      '~2 ~1 ~': 'oak_door[half=upper,facing=east,open=true]',
      '~4 ~ ~': 'red_bed[part=head,facing=east]',
      '~2 ~ ~-1': 'iron_trapdoor[open=false]',
    }))
      expect(await is(visitor, at, block), block).toBe(true);

    await visitor.run('setblock ~ ~ ~3 air', 'setblock ~2 ~-1 ~ air');
    for (const at of ['~ ~ ~2', '~1 ~ ~3', '~2 ~ ~', '~2 ~1 ~']) expect(await is(visitor, at, 'air'), at).toBe(true);
  });

  test('sand falls, water flows and dries up, and a thrown item burns in lava', async ({ expect }) => {
    const visitor = await playground.visit();
    const { bot } = visitor;
    if (version === '1.21.11') await visitor.run('setblock ~-5 ~3 ~-5 sand strict');
    await visitor.run('setblock ~-3 ~3 ~ sand', 'setblock ~12 ~ ~ water', 'fill ~-1 ~-1 ~2 ~1 ~-1 ~5 lava');
    await visitor.hold('stick');
    await bot.look(Math.PI, 0, true);
    await bot.waitForTicks(2);
    await bot.tossStack(bot.heldItem);
    await until(() => visitor.entity('item'));
    await expect.poll(() => visitor.entity('item')).toBeUndefined();
    expect(visitor.count('stick')).toBe(0);
    await expect.poll(() => [3, 0].map((y) => visitor.block(-3, y, 0).name)).toEqual(['air', 'sand']);
    await expect.poll(() => [5, 4].map((x) => visitor.block(x, 0, 0).name)).toEqual(['water', 'air']);
    await visitor.run('setblock ~12 ~ ~ air');
    await expect.poll(() => visitor.block(5, 0, 0).name).toBe('air');
    if (version === '1.21.11') expect(visitor.block(-5, 3, -5).name).toBe('sand');
  });

  test('a move through a wall is set back, and spawn is protected', async ({ expect }) => {
    const visitor = await playground.visit();
    const { bot } = visitor;
    await visitor.set(1, 0, 0, 'stone');
    for (const jump of [1, 2, -12]) {
      bot.entity.position.x += jump;
      await once(bot, 'forcedMove');
      expect(bot.entity.position.x).toBe(visitor.origin.x + 0.5);
    }

    await playground.run(`tp ${bot.username} 4 -60 0`);
    await until(() => bot.blockAt(new Vec3(4, -61, 0)) && bot.blockAt(new Vec3(5, -61, 0)) && bot.entity.onGround);
    await visitor.hold('dirt', 2);
    await expect(bot.placeBlock(bot.blockAt(new Vec3(4, -61, 2)), UP)).rejects.toThrow('refused');
    await bot.placeBlock(bot.blockAt(new Vec3(5, -61, 2)), UP);
  });
});
