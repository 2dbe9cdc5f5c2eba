import { once } from 'node:events';
import { afterAll, beforeAll, describe, test } from 'vitest';
import { Playground, until } from '../testing/playground.ts';
import { ServerProcess } from '../testing/server-process.ts';

describe.concurrent('at night', () => {
  const playground = new Playground('1.21.4');
  beforeAll(async () => {
    await playground.start();
    for (const command of ['time set midnight', 'difficulty normal']) await playground.run(command);
  });
  afterAll(() => playground.server.remove());

  test('a skeleton shoots from afar, and the hit names it and its arrow', async ({ expect }) => {
    const visitor = await playground.visit();
    const hit = once(visitor.bot._client, 'damage_event');
    await visitor.run('summon skeleton ~10 ~ ~');
    const [{ sourceCauseId, sourceDirectId }] = await hit;
    const skeleton = visitor.entity('skeleton');
    expect(sourceCauseId - 1).toBe(skeleton.id);
    expect(sourceDirectId).not.toBe(sourceCauseId);
    expect(skeleton.position.distanceTo(visitor.bot.entity.position)).toBeGreaterThan(5);
    await visitor.run('kill @e[type=skeleton,distance=..40]');
  });

  test('a spider climbs a wall to bite', async ({ expect }) => {
    const visitor = await playground.visit();
    await visitor.run('fill ~ ~ ~ ~ ~3 ~ stone', 'tp @s ~ ~4 ~');
    expect(await visitor.injury('summon spider ~8 ~ ~')).toBe(2);
    await visitor.run('kill @e[type=spider,distance=..40]');
  });

  test('an end crystal explodes at a blow', async ({ expect }) => {
    const visitor = await playground.visit();
    await visitor.run('effect give @s resistance 99 4', 'summon end_crystal ~2 ~ ~');
    visitor.bot.attack(await until(() => visitor.entity('end_crystal')));
    await expect.poll(() => visitor.block(2, -1, 0).name).toBe('air');
  });

  test('magma burns the feet, and a fall tramples farmland', async ({ expect }) => {
    const visitor = await playground.visit();
    expect(await visitor.injury('setblock ~ ~-1 ~ magma_block')).toBeCloseTo(1, 0);
    await visitor.set(3, -1, 0, 'farmland');
    await visitor.run('tp @s ~3 ~2 ~');
    await expect.poll(() => visitor.block(3, -1, 0).name).toBe('dirt');
  });
});

describe.concurrent('on a server of its own', () => {
  test('the night passes once the percentage sleeps, and all are told the tally', async ({
    expect,
    onTestFinished,
  }) => {
    const playground = new Playground('1.21.4');
    onTestFinished(() => playground.server.remove());
    await playground.start();
    await playground.run('time set midnight');
    const [sleeper, other] = [await playground.visit(), await playground.visit(), await playground.visit()];
    await playground.run('gamerule playersSleepingPercentage 50');
    await sleeper.set(2, 0, 0, 'red_bed[part=head,facing=east]');
    await sleeper.bot.activateBlock(await sleeper.set(1, 0, 0, 'red_bed[facing=east]'));
    await expect.poll(() => other.bot.heard).toContain('1/2 players sleeping');
    await expect.poll(() => sleeper.data('SleepTimer')).toBe('100s');
    expect(sleeper.bot.time.isDay).toBe(false);
    other.bot.end();
    await expect.poll(() => sleeper.bot.time.isDay).toBe(true);
  });

  test('monsters spawn by day only under the ground, and at night also on it', async ({ expect, onTestFinished }) => {
    const server = new ServerProcess();
    onTestFinished(() => server.remove());
    await server.start();
    await server.rcon.run('time set noon');
    const bot = await server.join('Walker');
    await server.rcon.run('gamemode creative Walker');
    const monsters = () => Object.values(bot.entities).filter(({ type }) => type === 'hostile');
    const isUnderRock = ({ position }) =>
      Array.from({ length: 200 }, (_, up) => bot.blockAt(position.offset(0, up + 2, 0))).some(
        (block) => block?.boundingBox === 'block' && !block.transparent,
      );
    await expect.poll(() => monsters().length, { timeout: 60_000 }).toBeGreaterThan(5);
    expect(monsters().filter((monster) => !isUnderRock(monster))).toEqual([]);
    await server.rcon.run('time set midnight');
    await expect.poll(() => monsters().some((monster) => !isUnderRock(monster)), { timeout: 60_000 }).toBe(true);
  });
});
