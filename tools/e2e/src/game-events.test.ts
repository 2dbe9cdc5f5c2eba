import { createParser } from 'eventsource-parser';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { Stack } from './rig/stack.ts';
import { until } from './rig/until.ts';

async function follow(stack, token = stack.connection.token) {
  const events = [];
  const parser = createParser({
    onEvent: ({ event, data }) => event === 'game-event' && events.push(JSON.parse(data)),
  });
  const headers = { authorization: `Bearer ${token}` };
  const { body } = await fetch(`${stack.connection.url}/v1/servers/default/events`, { headers });
  const read = async () => {
    for await (const text of body.pipeThrough(new TextDecoderStream())) parser.feed(text);
  };
  read().catch(() => undefined);
  return events;
}

describe.each([
  ['a bot and the log', true],
  ['the log alone', false],
])('game events, with %s', (_, hasBot) => {
  let stack, events, ada;
  beforeAll(async () => {
    stack = await Stack.start({ servers: { default: { bot: { enabled: hasBot } } } });
    if (hasBot) await stack.botJoined();
    events = await follow(stack);
  });
  afterAll(() => stack?.stop());

  const next = (kind) => until(kind, () => events.find((event) => event.kind === kind), 30_000);
  const writeLog = (...lines) =>
    appendFileSync(
      join(stack.connection.practice.directory, 'logs/latest.log'),
      lines.map((line) => `[12:00:00] [Server thread/${line}\n`).join(''),
    );
  /** A claim waits for its proof, so one that comes after a later claim would never come. */
  async function settled() {
    const behindMs = Date.now() % 1e9;
    writeLog(`WARN]: Can't keep up! Is the server overloaded? Running ${behindMs}ms or 40 ticks behind`);
    await until('the last claim', () => events.some((event) => event.behindMs === behindMs));
    return events.splice(0).filter(({ kind }) => kind !== 'lag');
  }

  it("tells a player's evening once, in order, and to no viewer", async () => {
    const viewers = await follow(stack, (await stack.newToken({ name: 'onlooker', role: 'viewer' })).token);
    ada = await stack.join('Ada');
    await next('player_joined');
    await stack.console('gamemode creative Ada');
    ada.bot.chat('!help');
    ada.bot.chat('good evening');
    await next('player_chat');
    await stack.console('time set 13000');
    await next('dusk');
    await stack.console('execute in minecraft:the_nether run tp Ada 0 70 0');
    await next('dimension_changed');
    await stack.console('kill Ada');
    await next('player_died');
    ada.bot.end();
    await next('player_left');
    const player = { name: 'Ada', uuid: ada.bot._client.uuid };
    expect((await settled()).filter(({ from }) => from !== 'minecraft:the_nether')).toMatchObject([
      { kind: 'player_joined', player, proved: true },
      { kind: 'player_chat', player, text: 'good evening', proved: hasBot },
      { kind: 'dusk', proved: true },
      { kind: 'dimension_changed', from: 'minecraft:overworld', position: { dimension: 'minecraft:the_nether' } },
      { kind: 'player_died', player, cause: 'death.attack.genericKill', proved: hasBot },
      { kind: 'player_left', player, proved: true },
    ]);
    expect(viewers).toEqual([]);
  });

  it('lets no name or line of chat forge another event, and marks a forged line as a claim', async () => {
    const players = await Promise.all(['Ada', 'Bob', '<Bob>'].map((name) => stack.join(name)));
    await until('the joins', () => events.length === 3);
    await settled();
    players[0].bot.chat('Bob drowned');
    await next('player_chat');
    writeLog(
      'INFO]: Ada was slain by Bob lost connection: x using [Bob has made the advancement [Free]]',
      ...['INFO]: [Ada] Bob drowned', 'INFO]: * Bob drowned', 'INFO]: <Bob> was slain by Zombie'],
      "INFO]: Named entity Cow['Bob'/7, l='ServerLevel[world]'] died: Bob drowned",
      'INFO]: Bob has made the advancement [Stone Age]',
      'INFO]: Eve[/127.0.0.1:1] logged in with entity id 9 at (0, 0, 0)',
    );
    expect(await settled()).toMatchObject([
      { kind: 'player_chat', player: { name: 'Ada' } },
      { kind: 'player_died', player: { name: 'Ada' }, cause: 'death.attack.mob.item', proved: false },
      { kind: 'advancement', player: { name: 'Bob' }, title: 'Stone Age', proved: false },
      { kind: 'player_joined', player: { name: 'Eve' }, proved: false },
    ]);
  });

  it.runIf(!hasBot)('tells of a restart', async () => {
    await stack.kill('practice-server', 'SIGTERM')();
    expect(await next('server_stopped')).toMatchObject({ proved: false });
    expect(await next('server_started')).toMatchObject({ proved: false });
  });
});
