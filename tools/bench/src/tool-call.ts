import { startBareNats } from '@lodewright/e2e/nats-access';
import { Console } from '@lodewright/e2e/rcon';
import { Stack } from '@lodewright/e2e/stack';
import { connect } from '@nats-io/transport-node';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { atMost, type Figure, timeTogether } from './figure.ts';

const AUDIT_INSERT = `INSERT INTO lodewright_orchestrator.audit_records
  (at, server_id, context_id, request_id, principal_id, principal, tool, input, outcome, duration_ms)
  VALUES (now(), 'default', gen_random_uuid(), $1, 'token:floor', $2, 'list_players', '{}', 'ok', 1)`;

/** A read tool over MCP, beside the least that its hops could cost. Also what `execute_code` adds to it. */
export async function benchToolCall(): Promise<Figure[]> {
  const stack = await Stack.start({ gateway: { 'requests-per-minute': 1_000_000 } });
  const bare = await startBareNats(stack.connection.pids.nats ?? 0);
  const natsOptions = { servers: bare.url, noAsyncTraces: true };
  const peer = fork(join(import.meta.dirname, 'floor-peer.js'), { env: {} });
  try {
    peer.send(natsOptions);
    const [httpPort] = (await once(peer, 'message')) as [number];
    const nats = await connect(natsOptions);
    const postgres = await stack.database();
    const rcon = await Console.open(stack.connection.practice.directory);
    let mcp = await stack.mcp();
    let calls = 0;
    await stack.botJoined();
    const call = async (name: string, input: Record<string, unknown> = {}): Promise<void> => {
      // The SDK's client gains an abort listener with every call, and slows down, so no session is kept for long.
      if (calls++ % 500 === 0) {
        mcp = await stack.mcp();
        await mcp.listTools();
      }
      const result = await mcp.callTool({ name, arguments: input });
      if (result.isError) throw new Error(JSON.stringify(result.content));
    };

    const times = await timeTogether(
      {
        http: async () => (await fetch(`http://127.0.0.1:${httpPort}`, { method: 'POST', body: '{}' })).json(),
        nats: () => nats.request('floor', '{}'),
        insert: () => postgres.query(AUDIT_INSERT, ['floor', { role: 'admin', name: 'floor' }]),
        rcon: () => rcon.run('list uuids'),
        tool: () => call('list_players'),
      },
      { warmUp: 3_000, samples: 2_000, block: 100 },
    );
    const { code } = await timeTogether(
      {
        code: () =>
          call('execute_code', { code: 'const { players } = await tools.list_players(); return players.length;' }),
      },
      { warmUp: 10, samples: 40, block: 10 },
    );
    rcon.close();
    await Promise.all([nats.close(), postgres.end()]);

    const floor = times.http + 2 * times.nats + times.insert + times.rcon;
    return [
      atMost('list_players over MCP, against the floor', times.tool / floor, 'times', 3),
      { name: '  list_players over MCP', value: times.tool, unit: 'ms' },
      { name: '  the floor', value: floor, unit: 'ms' },
      ...(['http', 'nats', 'insert', 'rcon'] as const).map((hop) => ({
        name: `    ${hop}`,
        value: times[hop],
        unit: 'ms',
      })),
      atMost('What a warm execute_code adds', code - times.tool, 'ms', 150),
    ];
  } finally {
    peer.kill();
    bare.stop();
    await stack.stop();
  }
}
