import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { Arena, BOT } from './rig/arena.ts';

let arena, stack;
beforeAll(async () => {
  arena = await Arena.start();
  ({ stack } = arena);
});
beforeEach(() => arena.nextPlot());
afterAll(() => stack?.stop());

const collect = (block, count = 1) => arena.job('collect_blocks', { blocks: [block], count, radius: 16 });
const events = async (after) => (await stack.tool('poll_events', { after })).events.map(({ type }) => type);
const lastEvent = async () => (await stack.tool('poll_events', { after: Number.MAX_SAFE_INTEGER })).next;

describe('collect_blocks', () => {
  it('needs a tool for stone, and says so in its first answer', async () => {
    await arena.build('setblock ~2 ~ ~ stone');
    expect(await stack.tool('collect_blocks', { blocks: ['stone'], waitSeconds: 5 })).toMatchObject({
      error: { code: 'needs_tool', message: expect.stringContaining('wooden_pickaxe') },
    });
    expect(await arena.isBlock('~2 ~ ~', 'stone')).toBe(true);
  });

  it('picks the tool, skips ore that holds back lava, and reports the real gain', async () => {
    await arena.build(
      'fill ~2 ~ ~-1 ~4 ~1 ~1 packed_ice',
      'setblock ~2 ~ ~ iron_ore',
      'setblock ~3 ~ ~ lava',
      'fill ~-4 ~ ~ ~-4 ~1 ~ iron_ore',
    );
    await arena.give('wooden_pickaxe', 'iron_shovel', 'iron_pickaxe');
    expect(await collect('iron_ore', 3)).toMatchObject({
      status: 'failed',
      error: { code: 'not_enough', message: expect.stringContaining('2 of 3') },
      result: { gained: [{ id: 'minecraft:raw_iron', count: 2 }], notes: [expect.stringContaining('lava')] },
    });
    expect([await arena.count('raw_iron'), await arena.isBlock('~2 ~ ~', 'iron_ore')]).toEqual([2, true]);
  });

  it('throws rubble out of a full inventory, and nothing else', async () => {
    await arena.build('fill ~2 ~ ~ ~2 ~1 ~ melon', 'setblock ~-2 ~ ~ clay');
    await arena.give('iron_shovel', 'emerald 2176', 'gravel 64');
    expect(await collect('clay')).toMatchObject({ status: 'done' });
    expect(await collect('melon')).toMatchObject({ error: { code: 'inventory_full' } });
    expect([await arena.count('clay_ball'), await arena.count('emerald')]).toEqual([4, 2176]);
  });

  it('marks buried ore, which a setting hides', async () => {
    await arena.build('setblock ~3 ~-2 ~ diamond_ore', 'setblock ~6 ~ ~ deepslate_diamond_ore');
    const found = async () =>
      (await stack.tool('find_blocks', { blocks: ['diamond_ore'] })).blocks.map(({ buried }) => buried);
    expect(await found()).toEqual([true, false]);
    await stack.reload({ servers: { default: { bot: { 'view-distance': 4, 'hide-buried-ore': true } } } });
    await expect.poll(found).toEqual([false]);
    await stack.reload({});
    await expect.poll(found).toEqual([true, false]);
  });

  it("says so when ore turns out to be anti-xray's decoy", async () => {
    await arena.build('fill ~2 ~ ~-5 ~12 ~6 ~5 stone', 'setblock ~6 ~1 ~ gold_ore');
    await arena.give('iron_pickaxe');
    const job = await stack.tool('collect_blocks', { blocks: ['gold_ore'], radius: 16 });
    await expect.poll(() => arena.run('execute if entity @e[type=item,distance=..12]')).toContain('passed');
    await arena.run('setblock ~6 ~1 ~ stone');
    expect(await arena.endOf(job)).toMatchObject({
      status: 'failed',
      result: { notes: [expect.stringMatching(/decoy/)] },
    });
  });
});

describe('the other jobs', () => {
  it('attack kills a mob and fetches its drop, and spares one with a name', async () => {
    await arena.build('summon cow ~5 ~ ~ {NoAI:1b}', `summon cow ~2 ~ ~2 {NoAI:1b,CustomName:'"Daisy"'}`);
    await arena.give('diamond_sword');
    expect(await arena.job('attack', { entity: 'cow', count: 2 })).toMatchObject({
      error: { message: expect.stringContaining('killed 1 of 2') },
    });
    expect(await arena.count('beef')).toBeGreaterThan(0);
    expect(await arena.run('execute if entity @e[type=cow,name=Daisy]')).toContain('passed');
  });

  it('give_to_player is done when the player has the items', async () => {
    const alex = await stack.join('Alex');
    await arena.build('tp Alex ~6 ~ ~');
    await arena.give('bread 5');
    expect(await arena.job('give_to_player', { player: 'Alex', item: 'bread', count: 3 })).toMatchObject({
      status: 'done',
      result: { lost: [{ id: 'minecraft:bread', count: 3 }] },
    });
    await expect.poll(() => alex.count('bread')).toBe(3);
    alex.bot.end();
  });
});

describe('a reflex', () => {
  it('kills a zombie in the middle of a job, which then goes on', async () => {
    await arena.give('netherite_sword');
    await arena.run('time set midnight', 'summon zombie ~5 ~ ~ {Health:8f}');
    expect(await arena.job('travel_to', arena.at(12, 0, 0))).toMatchObject({ status: 'done' });
    await expect.poll(() => arena.run('execute if entity @e[type=zombie,distance=..40]')).toContain('failed');
  });

  it('flees from a creeper', async () => {
    const after = await lastEvent();
    await arena.run('summon creeper ~4 ~ ~');
    await expect.poll(() => arena.distanceTo(0, 0, 0)).toBeGreaterThan(6);
    await arena.run('kill @e[type=creeper]');
    expect(await arena.health()).toBe(20);
    expect(await events(after)).toContain('creeper_near');
  });

  it('wears the best armour, gets out of fire, and eats', async () => {
    await arena.give('leather_chestplate', 'diamond_chestplate', 'bread 4');
    await expect.poll(async () => (await stack.tool('get_self')).armor).toEqual(['minecraft:diamond_chestplate']);
    await arena.run('setblock ~ ~ ~ fire');
    await expect.poll(() => arena.distanceTo(0, 0, 0)).toBeGreaterThan(0.75);
    await arena.run(`effect give ${BOT} hunger 4 255`);
    await expect.poll(() => arena.count('bread')).toBeLessThan(4);
  });
});

describe('an action', () => {
  it('reports what the world shows afterwards', async () => {
    await arena.give('oak_planks 3', 'shield');
    await arena.build('setblock ~ ~ ~3 oak_fence_gate');
    const at = arena.at(2, 0, 0);
    expect(await stack.tool('place_block', { ...at, block: 'oak_planks' })).toMatchObject({ lost: [{ count: 1 }] });
    expect(await arena.isBlock('~2 ~ ~', 'oak_planks')).toBe(true);
    expect(await stack.tool('look_at', at)).toEqual({ sees: { ...at, block: 'minecraft:oak_planks' } });
    expect(await stack.tool('use_block', arena.at(0, 0, 3))).toMatchObject({ changed: true });
    expect(await stack.tool('equip_item', { item: 'shield', slot: 'off_hand' })).toMatchObject({ slot: 'off_hand' });
    expect(await stack.tool('dig_block', arena.at(-2, -1, 0))).toMatchObject({ gained: [{ id: 'minecraft:dirt' }] });
    expect(await stack.tool('toss_item', { item: 'oak_planks' })).toMatchObject({ lost: [{ count: 2 }] });
    expect(await stack.tool('place_block', { ...at, block: 'stoen' })).toMatchObject({
      detail: expect.stringContaining('stone'),
    });
  });

  it('sleeps the night away', async () => {
    await arena.build(
      'setblock ~2 ~ ~ red_bed[part=foot,facing=east]',
      'setblock ~3 ~ ~ red_bed[part=head,facing=east]',
      'time set midnight',
    );
    expect(await stack.tool('sleep')).toMatchObject({ nightPassed: true });
  });
});
