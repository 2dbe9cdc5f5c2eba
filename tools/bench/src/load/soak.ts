import { scripted, startLoadModel } from '@lodewright/e2e/load-model';
import { Stack } from '@lodewright/e2e/stack';
import { setTimeout as sleep } from 'node:timers/promises';
import { atMost, type Figure, median, type Scale } from '../figure.ts';
import { megabytesOf } from '../processes.ts';

const SAMPLE_MS = 5_000;
const PAUSE_MS = 250;

/** One user's visit: a new session, reads, writes, a run, the vote and an event stream. It returns how many failed. */
async function visit(stack: Stack, number: number): Promise<number> {
  const { url, token } = stack.connection;
  const stream = await fetch(`${url}/v1/servers/default/events`, { headers: { authorization: `Bearer ${token}` } });
  const session = await stack.mcp();
  const calls = [
    { name: 'list_players' },
    { name: 'get_self' },
    { name: 'run_console_command', arguments: { command: `time add ${number}` } },
    { name: 'remember', arguments: { title: `visit ${number}` } },
    { name: 'recall', arguments: { query: 'visit' } },
  ];
  let failed = 0;
  for (const call of calls) failed += Number((await session.callTool(call)).isError === true);
  const run = await stack.run(scripted('run_console_command', { command: 'time add NUMBER' }, 2));
  const vote = await stack.rest('GET', '/v1/servers/default/vote');
  await stream.body?.cancel();
  return failed + Number(run.status !== 'done') + Number(vote.status !== 200);
}

function growth(name: string, samples: number[], summary: (some: number[]) => number): Figure[] {
  const fifth = Math.floor(samples.length / 5);
  const [early, late] = [summary(samples.slice(fifth, 2 * fifth)), summary(samples.slice(-fifth))];
  return [
    { name: `${name}, in the second fifth`, value: early, unit: 'MB' },
    atMost('  in the last fifth', late, 'MB', Math.round(early * 1.1)),
  ];
}

async function heapMegabytes(url: string, token: string): Promise<number> {
  const metrics = await (await fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${token}` } })).text();
  return Number(/^nodejs_heap_size_used_bytes\S* (\d+)/m.exec(metrics)?.[1]) / 2 ** 20;
}

/** Each service's memory, early and late under steady mixed use. A leak raises the least heap that is in use. */
export async function benchSoak({ quick }: Scale): Promise<Figure[]> {
  const stack = await Stack.start({
    models: { agent: { 'base-url': (await startLoadModel()).url } },
    gateway: { 'requests-per-minute': 1e9 },
    'prompt-vote': { enabled: true },
  });
  const { pids, health, token } = stack.connection;
  const services = Object.entries(health).map(([name, url]) => ({
    name,
    url,
    resident: [] as number[],
    heap: [] as number[],
  }));
  const sampler = setInterval(() => {
    for (const { name, url, resident, heap } of services) {
      resident.push(megabytesOf(pids[name] ?? 0));
      void heapMegabytes(url, token).then(
        (used) => heap.push(used),
        () => undefined,
      );
    }
  }, SAMPLE_MS);
  try {
    await stack.botJoined();
    let [visits, failed] = [0, 0];
    for (const end = Date.now() + (quick ? 3 : 20) * 60_000; Date.now() < end; await sleep(PAUSE_MS))
      failed += await visit(stack, ++visits);
    return [
      { name: 'Visits, of seven tool calls and a run each', value: visits, unit: '' },
      atMost('  requests that failed', failed, '', 0),
      ...services.flatMap(({ name, resident, heap }) => [
        ...growth(`${name}, resident`, resident, median),
        ...growth(`${name}, least heap`, heap, (some) => Math.min(...some)),
      ]),
    ];
  } finally {
    clearInterval(sampler);
    await stack.stop();
  }
}
