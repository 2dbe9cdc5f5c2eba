import { afterAll, beforeAll, describe, it } from 'vitest';
import { Arena } from './rig/arena.ts';

describe.concurrent.each(['1.20.1', '1.21.11'])('the body on %s', (version) => {
  let arena;
  beforeAll(async () => void (arena = await Arena.start({ practice: { version } })));
  afterAll(() => arena?.stack.stop());

  it('steps up, swims out of a pond, rounds a wall, mines, crafts and fills a chest', async ({ expect }) => {
    await arena.nextPlot();
    await arena.build(
      'fill ~-1 ~-2 ~-1 ~1 ~-1 ~1 water',
      'fill ~3 ~ ~-2 ~3 ~2 ~2 obsidian',
      'fill ~5 ~ ~-1 ~7 ~ ~1 obsidian',
      'setblock ~8 ~1 ~ iron_ore',
    );
    await arena.give('iron_pickaxe', 'oak_log 3');
    expect(await arena.job('travel_to', { ...arena.at(6, 1, 0), range: 0 })).toMatchObject({ status: 'done' });
    expect(await arena.distanceTo(6, 1, 0)).toBeLessThan(1);
    expect(await arena.job('collect_blocks', { blocks: ['iron_ore'] })).toMatchObject({ status: 'done' });
    expect(await arena.job('craft_item', { item: 'wooden_axe' })).toMatchObject({ status: 'done' });
    expect(await arena.count('wooden_axe')).toBe(1);
    await arena.build('setblock ~6 ~ ~4 chest');
    await arena.stack.tool('container_transfer', { ...arena.at(6, 0, 4), direction: 'deposit', item: 'raw_iron' });
    expect(await arena.run('data get block ~6 ~ ~4 Items')).toContain('raw_iron');
    expect(arena.stack.log('practice-server')).not.toContain('moved wrongly');
  });
});
