import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { Arena, BOT } from './rig/arena.ts';
import { calls, says, turn } from './rig/model.ts';

let arena, stack;
beforeAll(async () => {
  arena = await Arena.start();
  ({ stack } = arena);
});
beforeEach(() => arena.nextPlot());
afterAll(() => stack?.stop());

const far = () => arena.at(0, 0, 300);

describe('a job', () => {
  it('holds the body, and belongs to the token that started it', async () => {
    const [own, other] = [await stack.newToken({ role: 'operator' }), await stack.newToken({ role: 'operator' })];
    const job = await stack.tool('travel_to', far(), own.token);
    expect(job.status).toBe('running');
    expect(await stack.tool('explore', {}, own.token)).toMatchObject({
      status: 409,
      code: 'busy',
      detail: expect.stringContaining(job.id),
    });
    expect(await stack.tool('job_cancel', {}, other.token)).toMatchObject({ code: 'refused' });
    expect(await stack.tool('job_cancel', {}, own.token)).toMatchObject({ status: 'cancelled' });
    await stack.tool('travel_to', far(), own.token);
    expect(await stack.tool('job_cancel')).toMatchObject({ status: 'cancelled' });
  });

  it('ends with its run', async () => {
    stack.model.on('go far', turn(calls('travel_to', far())), turn(says('Off it goes.')));
    await stack.run('go far');
    await expect
      .poll(() => stack.tool('job_status'))
      .toMatchObject({ error: { message: expect.stringMatching(/run/) } });
  });

  it('ends after jobs.max-minutes, and becomes an event memory', async () => {
    await stack.reload({ jobs: { 'max-minutes': 0.02 } });
    expect(await arena.job('explore', {})).toMatchObject({ status: 'failed', error: { code: 'timed_out' } });
    await stack.reload({});
    await expect
      .poll(async () => JSON.stringify(await stack.tool('recall', { query: 'explore failed' })))
      .toContain('jobs.max-minutes');
  });

  it('stops at jobs.min-health, and the bot remembers where it then dies', async () => {
    const job = await stack.tool('travel_to', far());
    await arena.run(`damage ${BOT} 17`);
    expect(await arena.endOf(job)).toMatchObject({ error: { code: 'low_health' } });
    await arena.run(`kill ${BOT}`);
    await expect
      .poll(() => stack.tool('get_self'))
      .toMatchObject({ health: 20, lastDeath: { x: expect.closeTo(arena.at(0, 0, 0).x, -1) } });
    const { events } = await stack.tool('poll_events', { limit: 200 });
    expect(events.map(({ type }) => type)).toEqual(expect.arrayContaining(['low_health', 'death']));
  });

  it('reads as failed after a crash', async () => {
    const job = await stack.tool('travel_to', far());
    await stack.kill('mc-connector')();
    expect(await stack.tool('job_status', { id: job.id })).toMatchObject({ status: 'failed', error: { code: 'lost' } });
    await stack.botJoined();
  });
});

describe('perception', () => {
  it("streams the bot's state, and gives chat as hidden text", async () => {
    const { url, token } = stack.connection;
    const response = await fetch(`${url}/v1/servers/default/events`, { headers: { authorization: `Bearer ${token}` } });
    let text = '';
    for await (const part of response.body.pipeThrough(new TextDecoderStream()))
      if ((text += part).split('event: bot-state').length > 3) break;
    expect(text).toContain('"health":20');

    const alex = await stack.join('Alex');
    const { next } = await stack.tool('poll_events', { limit: 200 });
    alex.bot.chat('my secret plan');
    expect((await stack.tool('poll_events', { after: next, waitSeconds: 10 })).events).toMatchObject([
      { type: 'chat', player: 'Alex', text: '<text1>' },
    ]);
    alex.bot.end();
  });

  it('reports dusk and rare ore', async () => {
    await arena.run('setblock ~3 ~ ~ diamond_ore', 'time set 12100');
    const types = async () =>
      (await stack.tool('poll_events', { after: 0, limit: 200 })).events.map(({ type }) => type);
    await expect.poll(types, { timeout: 10_000 }).toEqual(expect.arrayContaining(['dusk', 'rare_ore']));
  });

  it('maps chunks and places, and marks the places valid, changed or gone', async () => {
    await arena.build('setblock ~20 ~ ~ chest', 'setblock ~21 ~ ~2 furnace', 'setblock ~22 ~ ~ spawner');
    expect(await stack.tool('observe', { radius: 2 })).toMatchObject({ chunks: 25, newChunks: 25, newPlaces: 3 });
    expect(await stack.tool('observe', { radius: 2 })).toMatchObject({ newChunks: 0, newPlaces: 0 });
    const map = await stack.tool('map_view', { radius: 3 });
    expect(map).toMatchObject({ explored: 25, legend: expect.stringContaining('@') });
    expect(map.rows[3][3]).toBe('@');
    const [target] = (await stack.tool('explore_next')).targets;
    expect(target.distance).toBeGreaterThan(32);

    await arena.build('setblock ~21 ~ ~2 stone', 'setblock ~22 ~ ~ air');
    const { places } = await stack.tool('memory_verify');
    expect(Object.fromEntries(places.map(({ block, state }) => [block, state]))).toEqual({
      'minecraft:chest': 'valid',
      'minecraft:furnace': 'changed',
      'minecraft:spawner': 'gone',
    });
  });

  it('explores for a distance, and maps what it passes', async () => {
    expect(await arena.job('explore', { distance: 16 })).toMatchObject({ status: 'done' });
    expect(await arena.distanceTo(0, 0, 0)).toBeGreaterThan(12);
    expect((await stack.tool('map_view')).explored).toBeGreaterThan(8);
  });
});
