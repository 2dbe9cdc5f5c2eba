import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { Arena, BOT } from './rig/arena.ts';

let arena, stack;
beforeAll(async () => {
  arena = await Arena.start();
  ({ stack } = arena);
  const { directory } = stack.connection.practice;
  const properties = join(directory, 'server.properties');
  writeFileSync(properties, readFileSync(properties, 'utf8').replace('spawn-protection=0', 'spawn-protection=16'));
  // The practice server reads no datapacks, so this is a recipe that the planner has and the server lacks.
  const pack = join(directory, 'world/datapacks/alchemy');
  mkdirSync(join(pack, 'data/alchemy/recipe'), { recursive: true });
  writeFileSync(join(pack, 'pack.mcmeta'), '{"pack":{"pack_format":61,"description":""}}');
  writeFileSync(
    join(pack, 'data/alchemy/recipe/star.json'),
    '{"type":"crafting_shapeless","ingredients":["minecraft:dirt"],"result":{"id":"minecraft:nether_star"}}',
  );
  await stack.kill('practice-server', 'SIGTERM')();
  await stack.kill('mc-connector', 'SIGTERM')();
  await stack.botJoined();
  await arena.moveBot(0, 0, 0);
});
afterAll(() => stack?.stop());

describe('a server that does not go along', () => {
  it('refuses a dig near the spawn: nothing counts as gained, and the cause is named', async () => {
    await arena.build('setblock ~2 ~ ~ melon');
    expect(await arena.job('collect_blocks', { blocks: ['melon'], radius: 8 })).toMatchObject({
      error: { code: 'spawn_protection', message: expect.stringContaining('spawn-protection') },
      result: { gained: [] },
    });
    expect(await arena.isBlock('~2 ~ ~', 'melon')).toBe(true);
  });

  it('never opens a table: the tries are bounded, and the ingredients are kept', async () => {
    await arena.build('setblock ~-2 ~ ~ crafting_table');
    await arena.give('wheat 3');
    expect(await arena.job('craft_item', { item: 'bread' })).toMatchObject({
      status: 'failed',
      result: { gained: [], lost: [], notes: [expect.stringContaining('did not open in 3 tries')] },
    });
  });

  it('gives nothing for a craft, which then fails', async () => {
    await arena.give('dirt');
    expect(await arena.job('craft_item', { item: 'nether_star' })).toMatchObject({ error: { code: 'craft_failed' } });
    await expect.poll(() => arena.count('dirt')).toBe(1);
  });

  it("has a whitelist: the bot's tools say what to do, and the others work", async () => {
    await stack.console('whitelist on');
    await stack.console(`kick ${BOT}`);
    await expect.poll(() => stack.tool('get_self')).toMatchObject({ detail: expect.stringContaining('whitelist add') });
    expect(await stack.tool('travel_to', { x: 0, z: 9 })).toMatchObject({ status: 503 });
    expect(await stack.tool('run_console_command', { command: 'time set day' })).toMatchObject({ status: 'succeeded' });
    expect(await stack.tool('plan_craft', { item: 'stick' })).toMatchObject({ craftable: false });
  });
});
