// The least that a tool call could cost: three bare processes, with two NATS hops and the audit insert between them.
import { connect } from '@nats-io/transport-node';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import pg from 'pg';

export interface Hop {
  role: 'front' | 'middle' | 'end';
  natsUrl: string;
  database: pg.PoolConfig;
  /** What the real tool answers. */
  result: unknown;
}

const INSERT = {
  name: 'insert',
  text: `INSERT INTO lodewright_orchestrator.audit_records
    (at, server_id, context_id, request_id, principal_id, principal, tool, input, outcome, duration_ms)
    VALUES (now(), 'default', $1, $2, 'token:floor', $3, 'get_registry_keys', '{}', 'ok', 1)`,
};

const [{ role, natsUrl, database, result }] = (await once(process, 'message')) as [Hop];
const nats = await connect({ servers: natsUrl, noAsyncTraces: true });
const ask = async (subject: string, body: unknown): Promise<unknown> =>
  (await nats.request(subject, JSON.stringify(body), { timeout: 10_000 })).json();
const serve = (answer: (body: unknown) => unknown): unknown =>
  nats.subscribe(role, {
    callback: (_, message) =>
      void Promise.resolve(answer(message.json())).then((value) => message.respond(JSON.stringify(value))),
  });

let port = 0;
if (role === 'end') serve(() => result);
else if (role === 'middle') {
  const [pool, context] = [new pg.Pool({ ...database, max: 10 }), randomUUID()];
  serve(async (body) => {
    const answer = await ask('end', body);
    await pool.query(INSERT, [context, randomUUID(), { role: 'admin', name: 'floor' }]);
    return answer;
  });
} else {
  const server = createServer((request, response) => {
    void buffer(request)
      .then((body) => ask('middle', JSON.parse(body.toString())))
      .then((answer) => response.end(JSON.stringify({ result: { structuredContent: answer } })));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  ({ port } = server.address() as AddressInfo);
}
await nats.flush();
process.on('disconnect', () => process.exit(0));
process.send?.(port);
