import { startBareNats } from '@lodewright/e2e/nats-access';
import { Stack } from '@lodewright/e2e/stack';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { atLeast, atMost, type Figure, median, noneOf, percentile } from '../figure.ts';
import { Callers, type Tally } from './callers.ts';
import type { Hop } from './floor-hop.entry.ts';

const CLIENTS = 32;
const TOO_MANY = 2_000;
/** It crosses both hops and never waits for RCON, which the floor leaves out. */
const TOOL = 'get_registry_keys';
const ROUNDS = 5;

const rateOf = ({ times, seconds }: Tally): number => times.length / seconds;

/** Audited MCP calls from 32 clients, in turns with the floor. */
export async function benchThroughput(): Promise<Figure[]> {
  const stack = await Stack.start({
    servers: { default: { bot: { enabled: false } } },
    gateway: { 'requests-per-minute': 1e9 },
  });
  const nats = await startBareNats(stack.connection.pids.nats ?? 0);
  const hops = (['end', 'middle', 'front'] as const).map((role) => ({
    role,
    child: fork(join(import.meta.dirname, 'floor-hop.js'), { env: {} }),
  }));
  try {
    const postgres = await stack.database();
    await postgres.end();
    const { host, port, user, password, database } = postgres;
    const hop = {
      natsUrl: nats.url,
      database: { host, port, user, password, database },
      result: await stack.tool(TOOL),
    };
    let floorPort = 0;
    for (const { role, child } of hops) {
      child.send({ role, ...hop } satisfies Hop);
      [floorPort] = (await once(child, 'message')) as [number];
    }

    const [ours, floor] = [await Callers.open(stack, CLIENTS), new Callers(`http://127.0.0.1:${floorPort}`, '', [''])];
    const [own, bare] = [[] as Tally[], [] as Tally[]];
    for (const callers of [ours, floor]) await callers.run(TOOL, {}, CLIENTS, 15);
    for (let round = 0; round < ROUNDS; round++) {
      own.push(await ours.run(TOOL, {}, CLIENTS, 4));
      bare.push(await floor.run(TOOL, {}, CLIENTS, 4));
    }
    const overRcon = await ours.run('list_players', {}, CLIENTS, 8);
    const flood = await ours.run(TOOL, {}, TOO_MANY, 8);
    for (const callers of [ours, floor]) callers.close();

    const [rate, floorRate] = [median(own.map(rateOf)), median(bare.map(rateOf))];
    const times = own.flatMap((tally) => tally.times);
    return [
      atLeast(`MCP calls from ${CLIENTS} clients, against the floor`, rate / floorRate, 'times', 0.5),
      { name: `  ${TOOL}`, value: rate, unit: 'a second' },
      { name: '  the floor', value: floorRate, unit: 'a second' },
      { name: '  list_players, which also takes RCON', value: rateOf(overRcon), unit: 'a second' },
      atMost('p99 against the median', percentile(times, 0.99) / median(times), 'times', 5),
      { name: '  the median', value: median(times), unit: 'ms' },
      atLeast(`Calls shed with ${TOO_MANY} clients`, flood.shed, '', 1),
      { name: '  served meanwhile', value: rateOf(flood), unit: 'a second' },
      { name: '  their p99', value: percentile(flood.times, 0.99), unit: 'ms' },
      ...noneOf(
        'Calls that failed in any other way',
        [...own, flood].flatMap(({ failed }) => failed),
      ),
    ];
  } finally {
    for (const { child } of hops) child.kill();
    nats.stop();
    await stack.stop();
  }
}
