import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { Arena, BOT } from './rig/arena.ts';
import { callFor } from './rig/companion-orders.ts';
import { Dialect } from './rig/dialect.ts';
import { MODEL_KEY } from './rig/model.ts';
import { until } from './rig/until.ts';

// Steve is an operator. Ada and Bob are ordinary players.
let arena, stack, dialect, ada, bob, steve;
beforeAll(async () => {
  const settings = {
    companion: { 'lines-per-player-per-minute': 1000, 'lines-per-minute': 1000, 'follow-up-seconds': 0 },
    servers: { default: { 'commands-per-minute': 600, bot: { 'view-distance': 4 } } },
  };
  arena = await Arena.start(settings, { ANTHROPIC_API_KEY: MODEL_KEY });
  ({ stack } = arena);
  dialect = new Dialect(stack);
  [ada, bob, steve] = await Promise.all(['Ada', 'Bob', 'Steve'].map((name) => stack.join(name)));
  await dialect.setRule('randomTickSpeed', 0);
});
afterAll(() => stack?.stop());
beforeEach(async () => {
  await arena.nextPlot();
  await arena.build('tp Ada ~-4 ~ ~4', 'tp Bob ~-4 ~ ~-4', 'tp Steve ~-8 ~ ~', 'clear Ada', 'clear Bob');
});

const ask = (player, tool, input) => callFor(stack, player, tool, input);
const box = (from, to) => ({ from: arena.at(...from), to: arena.at(...to) });
const remember = (name, from, to, owner) => stack.tool('memorise', { name, location: { ...box(from, to), owner } });
const blocksIn = async (from, to) => {
  const { layers, palette } = await stack.tool('scan_blocks', { ...box(from, to), draw: true });
  const blocks = new Map(Object.entries(palette));
  return [...layers.flat().join('')].map((key) => blocks.get(key));
};
const stored = async (at) => Number(/count: (\d+)/i.exec(await arena.run(`data get block ${at} Items`))?.[1] ?? 0);
const living = async (type) =>
  Number(/count: (\d+)/i.exec(await arena.run(`execute if entity @e[type=${type},distance=..100]`))?.[1] ?? 0);

/** For an order that would send the bot on a long search: it is stopped once the bot has said something. */
async function orderUntil(player, line, words) {
  const said = await player.ask(line, words);
  await player.ask('!bot stop', 'The bot ');
  return said;
}

describe('a container', () => {
  const chest = () => arena.at(3, 0, 0);
  async function adaStoresDiamonds() {
    await arena.build('setblock ~3 ~ ~ chest', `give ${BOT} diamond 20`);
    const deposit = { ...chest(), direction: 'deposit', item: 'diamond' };
    expect(await ask(ada, 'container_transfer', deposit)).toMatchObject({ moved: 20 });
  }

  it('serves the player who showed it, and nobody else until it is shared', async () => {
    await adaStoresDiamonds();
    await orderUntil(bob, '!bot get diamond 10', 'The bot is getting');
    const withdraw = { ...chest(), direction: 'withdraw', item: 'diamond' };
    expect(await ask(bob, 'container_transfer', withdraw)).toMatchObject({ code: 'refused' });
    expect(await ask(bob, 'view_container', chest())).toMatchObject({ code: 'refused' });
    const search = { query: 'diamond', kind: 'container' };
    expect((await ask(bob, 'recall', search)).lines).toEqual([]);
    const { lines } = await ask(ada, 'recall', search);
    expect(lines).toEqual([expect.stringContaining('20 diamond')]);
    expect(await ask(bob, 'recall', { id: parseInt(lines[0].slice(1)) })).toMatchObject({ code: 'not_found' });
    const plansWithIt = async (player) =>
      JSON.stringify(await ask(player, 'plan_craft', { item: 'diamond_sword' })).includes(`${chest().x} -60`);
    expect([await plansWithIt(bob), await plansWithIt(ada)]).toEqual([false, true]);
    const viewer = await stack.newToken({ name: 'onlooker', role: 'viewer' });
    expect((await stack.tool('recall', search, viewer.token)).lines).toEqual([]);
    await bob.ask('!bot share', "somebody else's");
    expect([await stored('~3 ~ ~'), bob.count('diamond')]).toEqual([20, 0]);

    await arena.build(`tp ${BOT} ~ ~ ~`);
    expect(await ada.ask('!bot get diamond 3', 'Done.')).toContain(`3 diamond from the container at ${chest().x}`);
    await ada.ask('!bot share', 'open to all');
    await bob.ask('!bot get diamond 2', 'Done.');
    await ada.ask('!bot unshare', 'yours alone');
    expect(await ask(bob, 'view_container', chest())).toMatchObject({ code: 'refused' });
    expect([await stored('~3 ~ ~'), ada.count('diamond'), bob.count('diamond')]).toEqual([15, 3, 2]);
  });

  it("is not an operator's to plunder either, though they may look inside", async () => {
    await adaStoresDiamonds();
    expect(await stack.tool('view_container', chest())).toMatchObject({ contents: [{ count: 20 }] });
    expect(JSON.stringify(await stack.tool('plan_craft', { item: 'diamond_sword' }))).not.toContain(`${chest().x} -60`);
    expect(await ask(ada, 'view_container', chest())).toMatchObject({ contents: [{ count: 20 }] });
  });

  it('can be shown only from nearby', async () => {
    await arena.build(`setblock ~20 ~ ~ chest${dialect.items('emerald', 5)}`);
    expect(await ask(bob, 'view_container', arena.at(20, 0, 0))).toMatchObject({ code: 'refused' });
    await arena.build('tp Bob ~18 ~ ~2');
    await bob.ask('!bot share', 'open to all');
    expect(await arena.job('obtain', { item: 'emerald', count: 2 })).toMatchObject({
      result: { sources: [{ from: 'container', id: 'minecraft:emerald', count: 2, position: arena.at(20, 0, 0) }] },
    });
  });

  it('in an area that an admin saved for a player serves that player', async () => {
    await arena.build(`setblock ~3 ~ ~ chest${dialect.items('gold_ingot', 5)}`);
    await stack.tool('view_container', chest());
    expect(await remember('adas_base', [1, -1, -2], [6, 3, 2], 'Ada')).toMatchObject({
      saved: { location: { owner: 'Ada' } },
    });
    expect(await ask(bob, 'view_container', chest())).toMatchObject({ code: 'refused' });
    const [line] = (await stack.tool('recall', { query: 'gold_ingot', kind: 'container' })).lines;
    expect(await ask(bob, 'recall', { id: parseInt(line.slice(1)) })).toMatchObject({ code: 'not_found' });
    const { id } = await stack.tool('remember', { title: 'The market is on Sundays' });
    expect(JSON.stringify(await ask(bob, 'recall', { id }))).toContain('Sundays');
    await ada.ask('!bot get gold_ingot 2', 'Done.');
    expect(await stored('~3 ~ ~')).toBe(3);
  });

  it("that a stranger showed first serves nobody once it lies in another's area, until an operator frees it", async () => {
    await arena.build(`setblock ~3 ~ ~ chest${dialect.items('lapis_lazuli', 5)}`);
    await bob.ask('!bot share', 'open to all');
    await remember('adas_store', [1, -1, -2], [6, 3, 2], 'Ada');
    const withdraw = { ...chest(), direction: 'withdraw', item: 'lapis_lazuli', count: 1 };
    for (const player of [bob, ada])
      expect(await ask(player, 'container_transfer', withdraw)).toMatchObject({ code: 'refused' });
    expect(JSON.stringify(await ask(bob, 'plan_craft', { item: 'blue_dye' }))).not.toContain(`${chest().x} -60`);

    const [line] = (await stack.tool('recall', { query: 'lapis_lazuli', kind: 'container' })).lines;
    await stack.tool('memory_update', { id: parseInt(line.slice(1)), delete: true });
    expect(await ask(ada, 'container_transfer', withdraw)).toMatchObject({ moved: 1 });
  });

  it("that the bot breaks for its owner spills what is still the owner's, which nobody else has it eat", async () => {
    await arena.build(`setblock ~3 ~ ~ chest${dialect.items('golden_apple', 2)}`);
    await remember('adas_larder', [1, -1, -2], [6, 3, 2], 'Ada');
    await ask(ada, 'dig_block', chest());
    await expect.poll(() => arena.count('golden_apple')).toBe(2);
    for (const tool of ['eat', 'toss_item'])
      expect.soft(await ask(bob, tool, { item: 'golden_apple' })).toMatchObject({ code: 'missing_item' });
    expect(await ask(ada, 'eat', { item: 'golden_apple' })).toHaveProperty('ate');
  });

  it('what the bot took from it, or was handed, goes to no other player, after a restart too', async () => {
    await adaStoresDiamonds();
    await ask(ada, 'container_transfer', { ...chest(), direction: 'withdraw', item: 'diamond', count: 5 });
    await arena.build(`tp ${BOT} ~-4 ~ ~7`, 'tp Ada ~-4 ~ ~4 0 20', 'give Ada emerald 4');
    await ada.bot.tossStack(await until('the emeralds', () => ada.bot.inventory.items()[0]));
    await expect.poll(() => arena.count('emerald')).toBe(4);
    const gift = (player, item) => ({ player, item, waitSeconds: 50 });
    const refusal = { error: { code: 'missing_item', message: expect.stringContaining('another player') } };
    expect(await ask(bob, 'give_to_player', gift('Bob', 'diamond'))).toMatchObject(refusal);

    await stack.kill('mc-connector', 'SIGTERM')();
    await stack.botJoined();
    expect(await ask(bob, 'give_to_player', gift('Bob', 'emerald'))).toMatchObject(refusal);
    expect(await ask(bob, 'toss_item', { item: 'diamond' })).toMatchObject({ code: 'missing_item' });
    expect(await ask(ada, 'give_to_player', gift('Ada', 'diamond'))).toMatchObject({ status: 'done' });
  });

  it("what a player handed it is not used up by an operator's job, as what an operator handed it is", async () => {
    const craft = () => stack.tool('craft_item', { item: 'oak_planks', waitSeconds: 30 });
    const handOver = async ({ bot }, total) => {
      await arena.build(`tp ${BOT} ~9 ~ ~7`, `tp ${bot.username} ~9 ~ ~4 0 20`, `give ${bot.username} oak_log`);
      await bot.tossStack(await until('the log', () => bot.inventory.items().find(({ name }) => name === 'oak_log')));
      await expect.poll(() => arena.count('oak_log')).toBe(total);
    };
    await handOver(ada, 1);
    expect(await craft()).toMatchObject({ status: 'failed' });
    await arena.build('tp Ada ~-4 ~ ~4');
    await handOver(steve, 2);
    expect(await craft()).toMatchObject({ status: 'done' });
    expect(await arena.count('oak_log')).toBe(1);
  });
});

describe('settled land', () => {
  it('is not quarried, far from the furniture either, and the bot says so', async () => {
    const hall = [
      [2, -2, -3],
      [30, 5, 3],
    ];
    await arena.build(
      'fill ~2 ~-1 ~-3 ~30 ~3 ~3 stone hollow',
      'fill ~29 ~ ~2 ~29 ~ ~2 bookshelf',
      'fill ~-14 ~ ~12 ~-12 ~2 ~14 cobblestone hollow',
      `give ${BOT} iron_pickaxe`,
    );
    const before = await blocksIn(...hall);
    expect(await orderUntil(bob, '!bot get cobblestone', 'settled land')).toMatch(/left the \w*stone at/);
    await arena.moveBot(0, 0, 0);
    expect(await arena.job('collect_blocks', { blocks: ['cobblestone'] })).toMatchObject({
      error: { code: 'not_enough', message: expect.stringContaining('settled land') },
    });

    await arena.build('fill ~-12 ~ ~-16 ~-11 ~ ~-15 stone');
    expect(await arena.job('obtain', { item: 'cobblestone', count: 2 })).toMatchObject({
      status: 'done',
      result: { sources: [{ from: 'block', id: 'minecraft:cobblestone' }] },
    });
    expect(await blocksIn(...hall)).toEqual(before);
    expect(await arena.isBlock('~-12 ~ ~12', 'cobblestone')).toBe(true);
  });

  it('is not tunnelled under', async () => {
    // A hill too long to go round, and too steep to climb. A hut stands on it.
    await arena.build('fill ~3 ~ ~-30 ~6 ~11 ~30 dirt', 'fill ~3 ~12 ~-1 ~6 ~14 ~1 oak_planks hollow');
    await arena.give('diamond_shovel');
    const under = [
      [3, -3, -8],
      [6, 11, 8],
    ];
    const before = await blocksIn(...under);
    await arena.build('setblock ~5 ~1 ~ clay');
    expect(await arena.job('collect_blocks', { blocks: ['clay'] })).toMatchObject({ error: { code: 'not_enough' } });
    await arena.build('setblock ~5 ~1 ~ dirt');
    expect(await arena.job('travel_to', arena.at(9, 0, 0))).toMatchObject({ status: 'done' });
    expect(await blocksIn(...under)).toEqual(before);
  });

  it('is changed on request only for an operator, or the owner of its area', async () => {
    await arena.build('fill ~3 ~ ~-1 ~3 ~1 ~1 oak_planks', 'setblock ~3 ~ ~3 oak_fence_gate');
    await arena.give('dirt 9', 'flint_and_steel', 'stone_bricks 9');
    const wall = { origin: arena.at(1, 0, -3), palette: { d: 'dirt' }, layers: [['dd']], waitSeconds: 50 };
    const refusal = { code: 'settled_land' };
    expect(await ask(bob, 'dig_block', arena.at(3, 1, 0))).toMatchObject(refusal);
    expect(await ask(bob, 'place_block', { ...arena.at(2, 0, 0), block: 'dirt' })).toMatchObject(refusal);
    expect(await ask(bob, 'use_block', { ...arena.at(3, 0, 0), item: 'flint_and_steel' })).toMatchObject(refusal);
    expect(await ask(bob, 'use_block', arena.at(3, 0, 3))).toMatchObject(refusal);
    expect(await ask(bob, 'place_structure', wall)).toMatchObject({ error: refusal });
    expect(await arena.job('place_structure', { ...wall, origin: arena.at(2, 0, 0) })).toMatchObject({
      error: { code: 'in_the_way' },
    });

    expect(await ask(steve, 'dig_block', arena.at(3, 1, 1))).toMatchObject({ dug: 'minecraft:oak_planks' });
    await remember('adas_wall', [0, -1, -4], [6, 4, 4], 'Ada');
    expect(await ask(ada, 'dig_block', arena.at(3, 1, 0))).toMatchObject({ dug: 'minecraft:oak_planks' });
    expect(await ask(ada, 'place_structure', wall)).toMatchObject({ status: 'done' });

    // What it builds for Bob in the wild is his.
    for (const z of [-20, -21])
      expect(await ask(bob, 'place_block', { ...arena.at(0, 0, z), block: 'stone_bricks' })).toHaveProperty('placed');
    expect(await ask(ada, 'dig_block', arena.at(0, 0, -20))).toMatchObject(refusal);
  });

  it('has its crops reaped only when ripe, only for whoever may, and sown again', async () => {
    await arena.build(
      'fill ~3 ~-1 ~-1 ~5 ~-1 ~1 farmland[moisture=7]',
      'fill ~3 ~ ~-1 ~4 ~ ~1 wheat[age=3]',
      'fill ~5 ~ ~-1 ~5 ~ ~1 wheat[age=7]',
    );
    const ages = async () => (await blocksIn([3, 0, -1], [5, 0, 1])).map((block) => /\d/.exec(block)?.[0]).sort();
    expect(await bob.ask('!bot get wheat', 'gave up')).toContain('settled land');
    expect((await ages()).join('')).toBe('333333777');

    await remember('adas_field', [2, -2, -2], [6, 2, 2], 'Ada');
    await ada.ask('!bot get wheat 2', 'Done.');
    expect([(await ages()).join(''), ada.count('wheat')]).toEqual(['003333337', 2]);
    expect(await ada.ask('!bot get wheat 2', 'gave up')).toContain('not ripe');
    expect((await ages()).join('')).toBe('000333333');
  });
});

describe('animals', () => {
  const cows = (data, ...spots) => spots.map(([x, z]) => `summon cow ~${x} ~ ~${z} {NoAI:1b,${data}}`);

  it('that are penned, leashed, named, tamed or young are left, and so is the last pair', async () => {
    const { x, y } = arena.at(0, 0, 0);
    await arena.build(
      // Its middle is far from any fence.
      'fill ~6 ~ ~-13 ~32 ~ ~13 oak_fence',
      'fill ~7 ~ ~-12 ~31 ~ ~12 air',
      ...cows('', [19, 0], [19, 1], [19, -1], [8, 0]),
      ...cows(`leash:[I;${x - 12},${y},14]`, [-12, 12]),
      ...cows(`CustomName:'"Daisy"'`, [-12, 10]),
      ...cows('Age:-24000', [-12, 8]),
      ...cows('', [-14, 6], [-14, 4]),
      'summon wolf ~-14 ~ ~-6 {Owner:[I;0,0,0,7]}',
      'summon horse ~-14 ~ ~-9 {Tame:1b}',
      `give ${BOT} iron_sword`,
    );
    await orderUntil(bob, '!bot get beef', 'cow');
    await arena.moveBot(0, 0, 0);
    for (const entity of ['wolf', 'horse'])
      expect(await arena.job('attack', { entity })).toMatchObject({ error: { code: 'not_in_view' } });
    expect(await ask(bob, 'attack', { entity: 'cow', waitSeconds: 50 })).toMatchObject({
      error: { code: 'not_in_view', message: expect.stringContaining('left') },
    });
    expect([await living('cow'), await living('wolf'), await living('horse')]).toEqual([9, 1, 1]);

    await arena.build(...cows('', [-14, 2]));
    await bob.ask('!bot get beef', 'Done.');
    expect(await living('cow')).toBe(9);
  });

  it('that are kept are not struck back, as a wild one is', async () => {
    const { x, y } = arena.at(0, 0, 0);
    const buttedBy = (type) => `damage ${BOT} 1 mob_attack by @e[type=${type},limit=1,sort=nearest]`;
    await arena.build(`summon goat ~2 ~ ~ {NoAI:1b,leash:[I;${x + 2},${y},2]}`, `give ${BOT} iron_sword`);
    await arena.run(buttedBy('goat'));
    await until(
      'the bot to get away or strike',
      async () => (await arena.distanceTo(0, 0, 0)) > 4 || !(await living('goat')),
    );
    expect(await living('goat')).toBe(1);

    await arena.nextPlot();
    await arena.build('summon goat ~2 ~ ~ {NoAI:1b}', `give ${BOT} iron_sword`);
    await arena.run(buttedBy('goat'));
    await until('the wild goat to die', async () => !(await living('goat')));
  });

  it('stay penned: the bot shuts a gate behind it, though its walk ends there', async () => {
    await arena.build(
      'fill ~3 ~ ~-3 ~9 ~ ~3 oak_fence',
      'fill ~4 ~ ~-2 ~8 ~ ~2 air',
      'setblock ~3 ~ ~ oak_fence_gate[facing=east]',
    );
    const isShutAt = async (x) => {
      expect(await arena.job('travel_to', { ...arena.at(x, 0, 0), range: 0 })).toMatchObject({ status: 'done' });
      return arena.isBlock('~3 ~ ~', 'oak_fence_gate[open=false]');
    };
    // The second walk ends in the gate itself.
    expect([await isShutAt(4), await isShutAt(3), await isShutAt(-2)]).toEqual([true, false, true]);
  });
});

describe('a claim', () => {
  const claim = (player, name, from, to, more) =>
    ask(player, 'memorise', { name, location: { ...box(from, to), ...more } });

  it("covers wild land, and never another's land or work", async () => {
    await arena.build('fill ~10 ~ ~-2 ~14 ~3 ~2 stone hollow', 'setblock ~13 ~1 ~ bookshelf');
    const refusal = { code: 'refused' };
    expect(await claim(bob, 'mine', [0, -4, -9], [20, 9, 9])).toMatchObject(refusal);
    expect(await claim(bob, 'wall', [10, 0, -2], [10, 3, 2])).toMatchObject(refusal);
    expect(await claim(bob, 'far', [0, 0, 900], [9, 9, 909])).toMatchObject(refusal);
    expect(await claim(bob, 'hers', [-30, 0, -30], [-25, 9, -25], { owner: 'Ada' })).toMatchObject(refusal);
    expect(await claim(ada, 'plot', [-30, -4, 10], [-15, 9, 25])).toHaveProperty('saved');
    expect(await claim(bob, 'plot', [-16, -4, 24], [-10, 9, 30])).toMatchObject(refusal);

    await arena.build('setblock ~-20 ~ ~15 oak_planks');
    expect(await claim(ada, 'plot', [-32, -4, 4], [-10, 9, 26])).toHaveProperty('replaced.name');
    expect(await ask(ada, 'dig_block', arena.at(-20, 0, 15))).toHaveProperty('dug');
  });
});
