import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { Arena, BOT } from './rig/arena.ts';

let arena, stack;
beforeAll(async () => {
  arena = await Arena.start();
  ({ stack } = arena);
});
beforeEach(() => arena.nextPlot());
afterAll(() => stack?.stop());

const goTo = (x, y, z, range = 0) => arena.job('travel_to', { ...arena.at(x, y, z), range });

describe('travel_to', () => {
  it('fails with the distance left when the target is walled in by bedrock', async () => {
    await arena.build('fill ~5 ~-1 ~-2 ~9 ~3 ~2 bedrock hollow');
    const job = await goTo(7, 0, 0);
    expect(job).toMatchObject({ status: 'failed', error: { code: 'no_path' } });
    expect(job.result.distanceLeft).toBeCloseTo(await arena.distanceTo(7, 0, 0), 0);
    expect(job.result.distanceLeft).toBeGreaterThan(2);
    expect(job.error.message).toContain('blocks left');
  });

  it('is cancelled in the middle of that search, and the same process goes on', async () => {
    await arena.build('fill ~5 ~-1 ~-2 ~9 ~3 ~2 bedrock hollow');
    const { next } = await stack.tool('poll_events', { limit: 200 });
    const { id } = await stack.tool('travel_to', arena.at(7, 0, 0));
    expect(await stack.tool('job_cancel')).toMatchObject({ id, status: 'cancelled' });
    expect(await goTo(-2, 0, 0)).toMatchObject({ status: 'done' });
    expect((await stack.tool('poll_events', { after: next })).events).toEqual([]);
  });

  it('reports stuck once when the bot is boxed in, and breaks no built wall', async () => {
    await arena.build('fill ~-1 ~-1 ~-1 ~1 ~2 ~1 oak_planks hollow');
    expect(await goTo(10, 0, 0)).toMatchObject({ status: 'failed', error: { code: 'stuck' } });
    expect(await arena.run('fill ~-1 ~-1 ~-1 ~1 ~2 ~1 glass replace oak_planks')).toContain('34');
  });

  it('climbs a ladder, and takes no deadly way down', async () => {
    await arena.build('fill ~3 ~ ~-1 ~5 ~6 ~1 bricks', 'fill ~2 ~ ~ ~2 ~6 ~ ladder[facing=west]');
    expect(await goTo(4, 7, 0)).toMatchObject({ status: 'done' });
    expect(await arena.distanceTo(4, 7, 0)).toBeLessThan(1);
    await arena.build('fill ~2 ~ ~ ~2 ~6 ~ air');
    expect(await goTo(9, 0, 0)).toMatchObject({ status: 'failed' });
    expect(await arena.health()).toBe(20);
  });

  it('pillars up and bridges across', async () => {
    await arena.build('fill ~3 ~ ~ ~3 ~3 ~ obsidian', 'setblock ~7 ~3 ~ obsidian', 'fill ~4 ~-1 ~-4 ~11 ~-1 ~4 lava');
    await arena.give('dirt 16');
    expect(await goTo(7, 4, 0)).toMatchObject({ status: 'done' });
    expect(await arena.distanceTo(7, 4, 0)).toBeLessThan(1);
    expect(await arena.health()).toBe(20);
  });

  it('tunnels to a buried block, but not into a remembered area', async () => {
    await arena.build('fill ~2 ~ ~-4 ~10 ~6 ~4 stone', 'setblock ~6 ~ ~ raw_iron_block');
    await arena.give('diamond_pickaxe');
    await stack.tool('memorise', { name: 'vault', location: { from: arena.at(1, -4, -5), to: arena.at(11, 8, 5) } });
    expect(await arena.job('travel_to', { block: 'raw_iron_block' })).toMatchObject({ error: { code: 'no_path' } });
    expect(await stack.tool('dig_block', arena.at(2, 0, 0))).toMatchObject({ code: 'protected_area' });
    expect(await arena.count('cobblestone')).toBe(0);
    await stack.tool('forget_memory', { name: 'vault' });
    expect(await arena.job('travel_to', { block: 'raw_iron_block' })).toMatchObject({ status: 'done' });
    expect(await arena.distanceTo(6, 0, 0)).toBeLessThan(3.1);
  });

  it('dives to a goal under water, and comes up for air by itself', async () => {
    await arena.build('fill ~-3 ~ ~-3 ~3 ~5 ~3 glass', 'fill ~-2 ~ ~-2 ~2 ~5 ~2 water');
    await arena.moveBot(3, 6, 0);
    expect(await goTo(0, 0, 0, 1)).toMatchObject({ status: 'done', result: { distanceLeft: expect.closeTo(1, -0.3) } });
    await expect.poll(() => arena.distanceTo(0, 0, 0)).toBeGreaterThan(4);
    expect(await arena.health()).toBe(20);
  });

  it('goes to a memory and to an entity', async () => {
    await stack.tool('memorise', { name: 'well', location: arena.at(4, 0, 3) });
    expect(await arena.job('travel_to', { memory: 'well' })).toMatchObject({ status: 'done' });
    expect(await arena.distanceTo(4, 0, 3)).toBeLessThan(2);
    await arena.build('summon cow ~-2 ~ ~ {NoAI:1b}');
    expect(await arena.job('travel_to', { entity: 'cow' })).toMatchObject({ status: 'done' });
    expect(await arena.distanceTo(-2, 0, 0)).toBeLessThan(2.6);
  });

  it('goes on after a blow', async () => {
    const job = await stack.tool('travel_to', arena.at(14, 0, 0));
    await arena.run('summon pig ~3 ~ ~2 {NoAI:1b}', `damage ${BOT} 2 mob_attack by @e[type=pig,limit=1,sort=nearest]`);
    expect(await arena.health()).toBeLessThan(20);
    expect(await arena.endOf(job)).toMatchObject({ status: 'done' });
    expect(await arena.distanceTo(14, 0, 0)).toBeLessThan(2);
  });
});

describe('in chat', () => {
  let alex;
  beforeAll(async () => void (alex = await stack.join('Alex')));

  it('"bot come" from inside a house uses the door, shuts it, and breaks nothing', async () => {
    await arena.build(
      'fill ~3 ~-1 ~-3 ~10 ~3 ~3 dirt hollow',
      'setblock ~5 ~ ~3 oak_door[facing=north,half=lower]',
      'setblock ~5 ~1 ~3 oak_door[facing=north,half=upper]',
      'tp Alex ~9 ~ ~-2',
    );
    await alex.ask('!bot come', 'Done. Arrived');
    expect(await arena.distanceTo(9, 0, -2)).toBeLessThan(2.6);
    expect(await arena.isBlock('~5 ~ ~3', 'oak_door[open=false]')).toBe(true);
    expect(await arena.run('fill ~3 ~-1 ~-3 ~10 ~3 ~3 glass replace dirt')).toContain('188');
  });

  it('"bot follow" sets out for a player 200 blocks away, and "bot stop" halts it', async () => {
    await arena.run('tp Alex ~ ~ ~200');
    await alex.ask('!bot follow', 'follows you');
    await expect.poll(() => arena.distanceTo(0, 0, 200)).toBeLessThan(190);
    expect(await alex.ask('!bot status', 'The bot is at')).toContain('follow is running');
    await alex.ask('!bot stop', 'has stopped');
    await alex.sees('follow was cancelled');
    expect(await stack.tool('get_self')).toMatchObject({ job: null });
  });

  it('"bot come" says why not when the player is in another dimension', async () => {
    await stack.console('execute in the_nether run tp Alex 0 70 0');
    expect(await alex.ask('!bot come', 'gave up')).toContain('another dimension');
  });
});
