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

/** Each service's resident memory, early and late under steady mixed use. */
export async function benchSoak({ quick }: Scale): Promise<Figure[]> {
  const stack = await Stack.start({
    models: { agent: { 'base-url': (await startLoadModel()).url } },
    gateway: { 'requests-per-minute': 1e9 },
    'prompt-vote': { enabled: true },
  });
  const { pids, health } = stack.connection;
  const samples = new Map(Object.keys(health).map((name) => [name, [] as number[]]));
  const sampler = setInterval(
    () => samples.forEach((each, name) => each.push(megabytesOf(pids[name] ?? 0))),
    SAMPLE_MS,
  );
  try {
    await stack.botJoined();
    let [visits, failed] = [0, 0];
    for (const end = Date.now() + (quick ? 3 : 20) * 60_000; Date.now() < end; await sleep(PAUSE_MS))
      failed += await visit(stack, ++visits);
    return [
      { name: 'Visits, of seven tool calls and a run each', value: visits, unit: '' },
      atMost('  requests that failed', failed, '', 0),
      ...[...samples].flatMap(([name, all]) => {
        const fifth = Math.floor(all.length / 5);
        const [early, late] = [median(all.slice(fifth, 2 * fifth)), median(all.slice(-fifth))];
        return [
          { name: `${name} in the second fifth`, value: early, unit: 'MB' },
          atMost('  in the last fifth', late, 'MB', Math.round(early * 1.1)),
        ];
      }),
    ];
  } finally {
    clearInterval(sampler);
    await stack.stop();
  }
}
