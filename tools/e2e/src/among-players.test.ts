import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Vec3 } from 'vec3';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { Arena, BOT } from './rig/arena.ts';
import { until } from './rig/until.ts';

let arena, stack;
beforeAll(async () => {
  // From 1.21.6 the packet that leaves a bed has another number.
  arena = await Arena.start({ practice: { version: '1.21.11' } });
  ({ stack } = arena);
});
afterAll(() => stack?.stop());

const timeOfDay = async () => Number(/\d+/.exec(await arena.run('time query daytime'))[0]);
const departures = () => stack.log('practice-server').split(`${BOT} left the game`).length - 1;
const isAsleep = async (name) => !(await arena.run(`data get entity ${name} SleepTimer`)).endsWith(' 0s');
const bedAt = (z) => [`setblock ~4 ~ ~${z} red_bed[part=head,facing=east]`, `setblock ~3 ~ ~${z} red_bed[facing=east]`];

describe('when a player goes to bed', () => {
  let steve;
  beforeAll(async () => void (steve = await stack.join('Steve')));
  afterAll(() => steve.bot.end());

  /** Far from the bot, which has only the server's tally to go by. */
  async function steveSleeps() {
    const { x, y, z } = arena.at(3, 0, -150);
    await arena.run('tp Steve ~2 ~ ~-150');
    await until('Steve to land', () => steve.bot.blockAt(new Vec3(x, y, z)) && steve.bot.entity.onGround);
    await arena.run(...bedAt(-150), 'time set 14000');
    await until('Steve to sleep', async () => {
      await steve.bot.activateBlock(steve.bot.blockAt(new Vec3(x, y, z)));
      return isAsleep('Steve');
    });
  }
  const steveGetsUp = () =>
    steve.bot._client.write('entity_action', {
      entityId: steve.bot.entity.id,
      actionId: 'stop_sleeping',
      jumpBoost: 0,
    });

  it('the bot sleeps in a bed nearby, gets up when the player does, and the night passes', async () => {
    await arena.nextPlot();
    await arena.build(...bedAt(0));
    await steveSleeps();
    await until('the bot to sleep', () => isAsleep(BOT), 20_000);
    steveGetsUp();
    await expect.poll(() => isAsleep(BOT)).toBe(false);
    await steveSleeps();
    await expect.poll(timeOfDay, { timeout: 30_000 }).toBeLessThan(12_000);
    expect(departures()).toBe(0);
  });

  it('with no bed it leaves until morning, and its job goes on from where it was', async () => {
    await arena.nextPlot();
    await arena.build('fill ~2 ~ ~ ~2 ~ ~1 pumpkin', 'fill ~24 ~ ~ ~24 ~ ~5 pumpkin');
    await arena.give('iron_axe');
    await arena.run('tp Steve ~2 ~ ~-150');
    const job = await stack.tool('collect_blocks', { blocks: ['pumpkin'], count: 5 });
    await until('the first pumpkins', async () => (await arena.count('pumpkin')) >= 2);
    await steveSleeps();
    await expect.poll(() => stack.tool('get_self')).toMatchObject({ detail: expect.stringContaining('night') });
    expect(await stack.tool('job_status')).toMatchObject({ id: job.id, status: 'running' });
    expect(await arena.endOf(job)).toMatchObject({
      status: 'done',
      result: { gained: [{ id: 'minecraft:pumpkin', count: 5 }] },
    });
    expect([await arena.count('pumpkin'), departures()]).toEqual([5, 1]);
    expect(await timeOfDay()).toBeLessThan(12_000);
  });

  it('a job can be cancelled while the bot is away', async () => {
    await arena.nextPlot();
    const job = await stack.tool('travel_to', arena.at(0, 0, 300));
    await steveSleeps();
    await until('the bot to leave', async () => (await stack.link('bot')).state !== 'connected', 20_000);
    expect(await stack.tool('job_cancel')).toMatchObject({ id: job.id, status: 'cancelled' });
    await stack.botJoined();
    expect(await stack.tool('job_status')).toMatchObject({ id: job.id, status: 'cancelled' });
  });
});

it('the bot joins a server with a resource pack, and moves on one that demands tick_end', async () => {
  const file = join(stack.connection.practice.directory, 'server.properties');
  const demands = 'resource-pack=http://127.0.0.1/pack.zip\nrequire-resource-pack=true\nrequire-tick-end=true\n';
  writeFileSync(file, readFileSync(file, 'utf8') + demands);
  await stack.kill('practice-server', 'SIGTERM')();
  await until('the bot to join', async () => (await stack.console('list')).includes(BOT), 40_000);
  await stack.botJoined();
  const before = departures();
  await arena.nextPlot();
  expect(await arena.job('travel_to', arena.at(8, 0, 0))).toMatchObject({ status: 'done' });
  expect(departures()).toBe(before);
});
