import { Stack } from '@lodewright/e2e/stack';
import { until } from '@lodewright/e2e/until';
import type { Client } from 'minecraft-protocol';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { connectPlayer, launchFor, rconCommandsOf } from './crowd.ts';
import { atLeast, atMost, type Figure, median, type Scale } from './figure.ts';

const [RULES, PLAYERS, BOXES, SCORES] = [200, 50, 140, 20];
const SETTINGS = { servers: { default: { bot: { enabled: false } } }, gateway: { 'requests-per-minute': 100_000 } };
const BLOCKS = ['stone', 'dirt', 'sand', 'gravel', 'clay', 'granite', 'diorite', 'andesite', 'tuff', 'calcite'];

const box = (x: number): object => ({ from: { x, y: -61, z: 20 }, to: { x: x + 3, y: -57, z: 23 } });
const telling = (word: string): string =>
  `await tools.run_console_command({ command: \`tellraw \${event.player} "${word}"\` });`;

/** When the client next hears that word. */
function heard(client: Client, word: string): Promise<number> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`No rule said "${word}"`)), 30_000);
    client.on('system_chat', function listener(packet: object) {
      if (!JSON.stringify(packet).includes(word)) return;
      clearTimeout(timer);
      client.off('system_chat', listener);
      resolve(performance.now());
    });
  });
}

/** How soon rules answer, and what watching for their triggers costs, with 200 of them saved. */
export async function benchRules({ quick }: Scale): Promise<Figure[]> {
  const stack = await Stack.prepare(SETTINGS);
  const clients: Client[] = [];
  const [samples, seconds] = quick ? [10, 10] : [40, 30];
  const rate = async (): Promise<number> => {
    const [before, start] = [await rconCommandsOf(stack), performance.now()];
    await sleep(seconds * 1000);
    return ((await rconCommandsOf(stack)) - before) / ((performance.now() - start) / 1000);
  };
  try {
    await launchFor(stack, PLAYERS + 1);
    await until('the compiler', async () => (await stack.tool('execute_code', { code: '1' })).values, 100_000);
    await sleep(3_000);
    const unruled = await rate();
    for (let index = 0; index < RULES; index++) {
      const score = `${index % SCORES < BLOCKS.length ? 'mined' : 'used'}:${BLOCKS[index % BLOCKS.length]}`;
      const others = [{ score }, { command: `word${index}` }, { event: 'player_died' }];
      const on =
        index === 0
          ? { event: 'player_joined' }
          : index <= BOXES
            ? { enters: box(index * 8) }
            : others[Math.floor((index - BOXES - 1) / SCORES)];
      const saved = await stack.tool('rule_add', {
        name: `rule ${index}`,
        on,
        code: telling(index === 0 ? 'welcome' : 'inside'),
      });
      if (saved.status !== 'saved') throw new Error(JSON.stringify(saved));
    }
    const empty = await rate();

    const joins: number[] = [];
    for (let index = 0; index < PLAYERS; index++) {
      const client = connectPlayer(stack, `Player${index}`);
      clients.push(client);
      const [joinedAt, greetedAt] = await Promise.all([
        once(client, 'login').then(() => performance.now()),
        heard(client, 'welcome'),
      ]);
      joins.push(greetedAt - joinedAt);
      // Beside a box, so that each is looked at in every round.
      await stack.console(`tp Player${index} ${8 + (index % 10) * 8 + 1.5} -60 19.5`);
      await sleep(300);
    }
    await sleep(3_000);
    const crowded = await rate();

    const [walker] = clients as [Client];
    const steps: number[] = [];
    const stepTo = (z: number): void =>
      walker.write('position', { x: 9.5, y: -60, z, onGround: true, flags: { onGround: true } });
    for (let count = 0; count < samples; count++) {
      const [answer, start] = [heard(walker, 'inside'), performance.now()];
      stepTo(20.2);
      steps.push((await answer) - start);
      stepTo(19.5);
      // Uneven, so that the steps fall anywhere between two looks.
      await sleep(500 + ((count * 37) % 150));
    }
    const { rules } = (await stack.tool('rule_list')) as { rules: { fired: number }[] };
    return [
      atMost("From a join to the rule's first command", median(joins), 'ms', 150),
      atMost("From a step into a box to the rule's first command", median(steps), 'ms', 300),
      atMost(`RCON commands with ${RULES} rules and ${PLAYERS} players`, crowded, 'a second', 20),
      // The connector's own poll comes every 5 s, so one more or less of those may fall in the time.
      atMost('What the rules add with nobody on', Math.max(0, empty - unruled), 'a second', 1.5 / seconds),
      atLeast(
        'Firings',
        rules.reduce((sum, { fired }) => sum + fired, 0),
        '',
        PLAYERS + samples,
      ),
    ];
  } finally {
    for (const client of clients) client.end();
    await stack.stop();
  }
}
