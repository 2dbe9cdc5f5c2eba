import { Stack } from '@lodewright/e2e/stack';
import { until } from '@lodewright/e2e/until';
import type { Client } from 'minecraft-protocol';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { connectPlayer, launchFor, rconCommandsOf } from '../crowd.ts';
import { atLeast, atMost, type Figure, timeTogether } from '../figure.ts';

const EVENTS = 1_000_000;
const PLAYERS = 100;
const WATCH_SECONDS = 40;
const SETTINGS = { servers: { default: { bot: { enabled: false } } } };

/** 80 days of 500 players: mostly chat, joins and leaves, and a rare start. */
const FILL = `
  INSERT INTO lodewright_memory.history_events
    (id, server_id, kind, at, proved, imported, player_name, player_key, dimension, x, y, z, details)
  SELECT gen_random_uuid(), 'default',
    CASE WHEN n % 50000 = 0 THEN 'server_started' WHEN n % 97 = 0 THEN 'player_died'
      ELSE (ARRAY['player_chat', 'player_chat', 'player_joined', 'player_left'])[1 + n % 4] END,
    now() - (${EVENTS} - n) * interval '6.9 s', true, false, 'Player' || n % 499, 'player' || n % 499,
    'minecraft:overworld', (random() - random()) * 5000, 64, (random() - random()) * 5000,
    jsonb_build_object('text', 'line ' || n)
  FROM generate_series(1, ${EVENTS}) AS n`;

const PAGES = {
  'the newest': {},
  'of 60 days ago': { until: '60d' },
  'of one player': { player: 'Player7' },
  "of one player's deaths": { player: 'Player7', kinds: ['player_died'] },
  'of two rare kinds': { kinds: ['server_started', 'lag'] },
  'near the spawn': { near: { x: 0, y: 64, z: 0, radius: 64 } },
  'near an empty place': { near: { x: 9_000, y: 64, z: 0 } },
};

/** get_history over REST, with its hidden texts and audit record. */
export async function benchHistory(): Promise<Figure[]> {
  const stack = await Stack.start(SETTINGS);
  try {
    await stack.sql(FILL);
    await stack.sql('VACUUM ANALYZE lodewright_memory.history_events');
    const page = (query: object) => async (): Promise<void> => {
      const answer = await stack.tool('get_history', query);
      if (!answer.events) throw new Error(JSON.stringify(answer));
    };
    const jobs = Object.fromEntries(Object.entries(PAGES).map(([name, query]) => [name, page(query)]));
    const times = await timeTogether(jobs, { warmUp: 5, samples: 20, block: 5 });
    return Object.entries(times).map(([name, ms]) => atMost(`A page of a million events, ${name}`, ms, 'ms', 100));
  } finally {
    await stack.stop();
  }
}

/** All that the connector asks while 100 play, one of whom changes dimension every five seconds. */
export async function benchWatching(): Promise<Figure[]> {
  const stack = await Stack.prepare(SETTINGS);
  const clients: Client[] = [];
  try {
    await launchFor(stack, PLAYERS);
    for (let index = 0; index < PLAYERS; index++) {
      const client = connectPlayer(stack, `Player${index}`);
      clients.push(client);
      await once(client, 'login', { signal: AbortSignal.timeout(60_000) });
      await stack.console(`tp Player${index} ${(index + 1) * 128} -60 0`);
    }
    const count = async (table: string, where: string): Promise<number> =>
      (await stack.sql(`SELECT DISTINCT player_uuid FROM lodewright_memory.${table} WHERE ${where}`)).length;
    await until('the joins', async () => (await count('history_events', "kind = 'player_joined'")) >= PLAYERS);

    const [before, start] = [await rconCommandsOf(stack), performance.now()];
    for (let turn = 0; turn < WATCH_SECONDS / 5; turn++) {
      await stack.console(`execute in the_nether run tp Player${turn} ${turn * 128} 4 0`);
      await sleep(5_000);
    }
    const rate = ((await rconCommandsOf(stack)) - before) / ((performance.now() - start) / 1000);
    return [
      atMost(`Watching ${PLAYERS} players, RCON commands`, rate, 'a second', 5),
      atLeast(
        'Players whose position is under 10 s old',
        await count('visits', `"end" > now() - interval '10 s'`),
        '',
        PLAYERS,
      ),
    ];
  } finally {
    for (const client of clients) client.end();
    await stack.stop();
  }
}
