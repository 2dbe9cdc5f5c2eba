import { GameServer } from '@lodewright/e2e/game-server';
import { scripted, startLoadModel } from '@lodewright/e2e/load-model';
import { Stack } from '@lodewright/e2e/stack';
import { until } from '@lodewright/e2e/until';
import { setTimeout as sleep } from 'node:timers/promises';
import { atMost, type Figure, noneOf, type Scale } from '../figure.ts';
import { cpuSecondsOf } from '../processes.ts';

const RUNS = 100;
const [TURNS, CALLS_A_TURN] = [10, 5];
const WARM_UP_WAVES = 2;
const WAVES = 2;
const IDLE_SECONDS = 10;

interface Costs {
  /** Processor time for each tool call of a run, in milliseconds. */
  cost: number;
  /** The connectors' share of it. */
  connectors: number;
  /** Processor time for each second with no call, in milliseconds. */
  idle: number;
  rate: number;
  failed: string[];
}

/** Starts all the runs at once, spread over the servers, and waits for their end. */
async function wave(stack: Stack, ids: string[]): Promise<void> {
  const prompt = scripted('run_console_command', { command: 'time add NUMBER' }, TURNS, CALLS_A_TURN);
  await Promise.all(
    Array.from({ length: RUNS }, async (_, index) => {
      const { status, body } = await stack.rest('POST', `/v1/servers/${ids[index % ids.length]}/runs`, { prompt });
      if (status !== 202) throw new Error(JSON.stringify(body));
    }),
  );
  const unfinished = 'SELECT 1 FROM lodewright_orchestrator.runs WHERE finished_at IS NULL LIMIT 1';
  while ((await stack.sql(unfinished)).length > 0) await sleep(500);
}

/** The game servers are not counted. */
async function costWith(count: number): Promise<Costs> {
  const games: GameServer[] = [];
  while (games.length < count) games.push(await GameServer.start(['--world', 'flat']));
  const ids = games.map((_, index) => `server-${index}`);
  const stack = await Stack.start({
    servers: Object.fromEntries(
      games.map(({ directory }, index) => [ids[index] ?? '', { directory, bot: { enabled: false } }]),
    ),
    models: { agent: { 'base-url': (await startLoadModel()).url } },
    agent: { 'max-concurrent-runs': RUNS },
  });
  try {
    for (const id of ids)
      await until(
        id,
        async () => (await stack.rest('POST', `/v1/servers/${id}/tools/list_players`, {})).status === 200,
      );
    for (let round = 0; round < WARM_UP_WAVES; round++) await wave(stack, ids);
    const used = (prefix = ''): number =>
      cpuSecondsOf(
        Object.entries(stack.connection.pids).flatMap(([name, pid]) => (name.startsWith(prefix) ? pid : [])),
      );
    const [before, connectorsBefore, start] = [used(), used('mc-connector'), performance.now()];
    for (let round = 0; round < WAVES; round++) await wave(stack, ids);
    const [after, connectorsAfter, end] = [used(), used('mc-connector'), performance.now()];
    const calls = WAVES * RUNS * TURNS * CALLS_A_TURN;
    await sleep(IDLE_SECONDS * 1000);
    const idle = (1000 * (used() - after)) / IDLE_SECONDS;
    const failed = await stack.sql(`SELECT 'A run: ' || (error->>'message') AS cause
      FROM lodewright_orchestrator.runs WHERE status <> 'done'
      UNION ALL SELECT 'A call: ' || (error->>'message')
      FROM lodewright_orchestrator.audit_records WHERE outcome <> 'ok' AND tool <> 'list_players'`);
    return {
      cost: (1000 * (after - before)) / calls,
      connectors: (1000 * (connectorsAfter - connectorsBefore)) / calls,
      idle,
      rate: (1000 * calls) / (end - start),
      failed: (failed as { cause: string }[]).map(({ cause }) => `With ${count}. ${cause}`),
    };
  } finally {
    await stack.stop();
    for (const game of games) await game.stop();
  }
}

export async function benchFleet({ quick }: Scale): Promise<Figure[]> {
  const servers = quick ? 5 : 25;
  const [one, many] = [await costWith(1), await costWith(servers)];
  return [
    atMost(`Cost of a call with ${RUNS} runs on ${servers} servers, against one`, many.cost / one.cost, 'times', 1.5),
    { name: '  processor time on one', value: one.cost, unit: 'ms' },
    { name: `  on ${servers}`, value: many.cost, unit: 'ms' },
    { name: "  the connectors' share on one", value: one.connectors, unit: 'ms' },
    { name: `  on ${servers}`, value: many.connectors, unit: 'ms' },
    { name: '  processor time in an idle second on one', value: one.idle, unit: 'ms' },
    { name: `  on ${servers}`, value: many.idle, unit: 'ms' },
    { name: '  calls on one', value: one.rate, unit: 'a second' },
    { name: `  on ${servers}`, value: many.rate, unit: 'a second' },
    ...noneOf('Runs and calls that failed', [...one.failed, ...many.failed]),
  ];
}
