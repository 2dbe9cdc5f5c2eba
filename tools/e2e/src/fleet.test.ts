import { jetstreamManager } from '@nats-io/jetstream';
import { connect } from '@nats-io/transport-node';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { GameServer } from './rig/game-server.ts';
import { MODEL_KEY, says, turn } from './rig/model.ts';
import { natsAccess } from './rig/nats-access.ts';
import { Stack } from './rig/stack.ts';

let stack, games, collector;
const spans = [];

const serversOf = (...ids) =>
  Object.fromEntries(ids.map((id) => [id, { directory: games[id].directory, bot: { enabled: false } }]));
const tool = (server, name, input = {}, token) =>
  stack.rest('POST', `/v1/servers/${server}/tools/${name}`, input, token);
const startRun = async (server, prompt) => (await stack.rest('POST', `/v1/servers/${server}/runs`, { prompt })).body.id;

beforeAll(async () => {
  collector = createServer(async (request, response) => {
    for (const { resource, scopeSpans } of JSON.parse(await text(request)).resourceSpans) {
      const service = resource.attributes.find(({ key }) => key === 'service.name').value.stringValue;
      spans.push(...scopeSpans.flatMap((scope) => scope.spans.map((span) => ({ ...span, service }))));
    }
    response.end('{}');
  });
  await once(collector.listen(0, '127.0.0.1'), 'listening');
  const [red, blue] = await Promise.all([1, 2].map(() => GameServer.start(['--world', 'flat'])));
  games = { red, blue };
  stack = await Stack.start(
    { servers: serversOf('red'), agent: { 'max-concurrent-runs': 1 }, gateway: { 'max-calls-per-server': 4 } },
    {
      ANTHROPIC_API_KEY: MODEL_KEY,
      OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${collector.address().port}`,
      OTEL_BSP_SCHEDULE_DELAY: '200',
    },
  );
});
afterAll(async () => {
  await stack?.stop();
  await Promise.all(Object.values(games ?? {}).map((game) => game.stop()));
  collector?.close();
});

describe('a fleet', () => {
  it('takes a new server with nothing restarted', async () => {
    const { pids } = stack.connection;
    await stack.reload({ servers: serversOf('blue') });
    await expect.poll(async () => (await tool('blue', 'list_players')).status).toBe(200);
    expect(stack.connection.pids).toMatchObject(pids);
  });

  it("shows nothing of one server to another's token", async () => {
    const { token } = await stack.newToken({ role: 'admin', servers: ['blue'] });
    const stream = await fetch(`${stack.connection.url}/v1/servers/blue/events`, {
      headers: { authorization: `Bearer ${token}` },
    });
    await tool('red', 'remember', { title: 'crimson secret' });
    stack.model.on('crimson', turn(says('Crimson.')));
    const id = await startRun('red', 'crimson');
    await stack.endOf(id);

    expect((await tool('red', 'recall', { query: 'crimson' })).body.result.lines).toHaveLength(1);
    expect((await tool('blue', 'recall', { query: 'crimson' }, token)).body.result.lines).toEqual([]);
    const get = (path) => stack.rest('GET', path, undefined, token);
    for (const path of ['servers', 'runs', 'audit', 'usage', 'changes', 'runs?server=red', 'usage?server=red'])
      expect(JSON.stringify((await get(`/v1/${path}`)).body)).not.toMatch(/"red"/);
    for (const path of [`runs/${id}`, 'servers/red/events', 'servers/red/vote', 'servers/red/errors'])
      expect((await get(`/v1/${path}`)).status).toBe(404);
    const { paths } = (await get('/openapi.json')).body;
    const ofRed = Object.keys(paths).filter((path) => /^\/v1\/(servers\/\{server\}|runs\/\{id\})/.test(path));
    expect(ofRed.length).toBeGreaterThan(20);
    for (const path of ofRed)
      for (const method of Object.keys(paths[path])) {
        const address = path.replace('{server}', 'red').replace('{id}', id).replace('{name}', 'recall');
        const { status } = await stack.rest(method.toUpperCase(), address, method === 'post' ? {} : undefined, token);
        expect([path, status]).toEqual([path, 404]);
      }

    stack.model.on('azure', turn(says('Azure.')));
    await startRun('blue', 'azure');
    let heard = '';
    for await (const part of stream.body.pipeThrough(new TextDecoderStream()))
      if ((heard += part).includes('"done"')) break;
    expect(heard).not.toContain(id);
  });

  it("is not held up by one server's queue of runs, or by a server that is frozen", async () => {
    let release;
    stack.model.on('busy', turn(new Promise((resolve) => (release = resolve)), says('At last.')));
    const [first, second] = [await startRun('red', 'busy'), await startRun('red', 'queued')];
    await expect.poll(() => stack.model.requestsFor('busy')).toHaveLength(1);
    games.red.child.kill('SIGSTOP');
    let answered = 0;
    const stalled = [1, 2, 3, 4].map(() => tool('red', 'list_players').finally(() => answered++));
    try {
      await expect.poll(async () => (await tool('red', 'recall')).body.code).toBe('overloaded');
      stack.model.on('free', turn(says('Free.')));
      expect(await stack.endOf(await startRun('blue', 'free'))).toMatchObject({ status: 'done' });
      expect((await tool('blue', 'list_players')).status).toBe(200);
      expect([answered, (await stack.rest('GET', `/v1/runs/${second}`)).body.status]).toEqual([0, 'queued']);
    } finally {
      games.red.child.kill('SIGCONT');
      release();
    }
    await Promise.all([...stalled, stack.endOf(first)]);
  });

  it('traces a call through three services, with no input in any span', async () => {
    const traceId = '0af7651916cd43dd8448eb211c80319c';
    await fetch(`${stack.connection.url}/v1/servers/blue/tools/broadcast_message`, {
      method: 'POST',
      headers: { authorization: `Bearer ${stack.connection.token}`, traceparent: `00-${traceId}-b7ad6b7169203331-01` },
      body: '{"message":"private words"}',
    });
    const spanOf = (service) => spans.find((span) => span.traceId === traceId && span.service === service);
    const chain = () => ['gateway', 'agent-orchestrator', 'mc-connector'].map(spanOf);
    await expect.poll(() => chain().every(Boolean)).toBe(true);
    const [gateway, door, connector] = chain();
    expect([door.parentSpanId, connector.parentSpanId]).toEqual([gateway.spanId, door.spanId]);
    expect(JSON.stringify(spans)).not.toContain('private words');
  });
});

describe('NATS', () => {
  const TOOL = 'request.mc-connector.tool.run_console_command';

  async function as(user, work) {
    const inboxPrefix = `_INBOX.${user.replace(/-(red|blue)$/, '.$1')}`;
    const nats = await connect({ ...natsAccess(stack, user), inboxPrefix });
    return work(nats).finally(() => nats.close());
  }

  it.each([
    ['gateway', `lodewright.red.${TOOL}`],
    ['prompt-vote', `lodewright.red.${TOOL}`],
    ['prompt-vote', 'lodewright.red.request.agent-orchestrator.call-tool'],
    ['memory', 'lodewright.red.request.mc-connector.say'],
    ['mc-connector-red', `lodewright.red.${TOOL}`],
    ['mc-connector-red', 'lodewright.red.request.agent-orchestrator.call-tool'],
    ['mc-connector-red', 'lodewright.blue.event.operator-command'],
    ['mc-connector-red', 'lodewright.blue.request.memory.get-memory'],
    ['mc-connector-red', '$KV.lodewright-blue.connector'],
    ['mc-connector-red', '$JS.API.STREAM.MSG.GET.KV_lodewright-blue'],
    ['mc-connector-red', '$JS.API.STREAM.MSG.GET.LODEWRIGHT'],
    ['mc-connector-red', '$JS.API.STREAM.CREATE.KV_lodewright-red'],
    ['mc-connector-red', '$JS.API.CONSUMER.MSG.NEXT.LODEWRIGHT.mc-connector_blue_context-closed'],
  ])('does not let %s publish to %s', (user, subject) =>
    as(user, (nats) => expect(nats.request(subject, '{}')).rejects.toThrow(/Permissions Violation/)),
  );

  it.each([
    ['mc-connector-red', `lodewright.blue.${TOOL}`],
    ['mc-connector-red', 'lodewright.*.news.run'],
    ['mc-connector-red', '_INBOX.mc-connector.blue.>'],
    ['mc-connector-red', '_INBOX.agent-orchestrator.>'],
    ['gateway', `lodewright.red.${TOOL}`],
    ['memory', 'lodewright.>'],
  ])('does not let %s listen to %s', (user, subject) =>
    as(user, async (nats) => expect((await nats.subscribe(subject).closed).message).toMatch(/Permissions Violation/)),
  );

  it('lets the door call a handler', () =>
    as('agent-orchestrator', async (nats) => {
      const reply = await nats.request(`lodewright.red.${TOOL}`, JSON.stringify({ id: '1', pattern: '', data: {} }));
      expect(reply.json().response.failure.code).toBe('invalid_input');
    }));

  it("does not let a connector read another's events through its own consumer", () =>
    as('mc-connector-red', async (nats) => {
      const name = 'mc-connector_red_context-closed';
      const config = { durable_name: name, ack_policy: 'explicit', filter_subject: 'lodewright.blue.event.>' };
      const subject = `$JS.API.CONSUMER.CREATE.LODEWRIGHT.${name}.lodewright.red.event.context-closed`;
      const reply = await nats.request(subject, JSON.stringify({ stream_name: 'LODEWRIGHT', config }));
      expect(reply.json().error.description).toMatch(/filter/);
      const { consumers } = await jetstreamManager(nats, { checkAPI: false });
      expect((await consumers.info('LODEWRIGHT', name)).config.filter_subject).toContain('.red.');
    }));
});

it('lets a server go with nothing restarted', async () => {
  const { 'mc-connector:blue': gone, ...pids } = stack.connection.pids;
  await stack.reload({});
  await expect.poll(() => stack.connection.pids).toEqual(pids);
  expect([typeof gone, (await tool('blue', 'list_players')).status]).toEqual(['number', 404]);
  expect((await tool('red', 'list_players')).status).toBe(200);
});

it('deletes audit records, runs and contexts that are past their retention, and nothing newer', async () => {
  const count = async (table) =>
    (await stack.sql(`SELECT count(*)::int AS n FROM lodewright_orchestrator.${table}`))[0].n;
  const age = (table, column) =>
    stack.sql(`UPDATE lodewright_orchestrator.${table} SET ${column} = ${column} - interval '10 days'`);
  const counts = () => Promise.all(['audit_records', 'runs', 'run_steps', 'contexts'].map(count));
  await expect.poll(() => count('runs WHERE finished_at IS NULL OR event_owed')).toBe(0);
  // More than one batch.
  await stack.sql(`INSERT INTO lodewright_orchestrator.audit_records
    (at, server_id, context_id, request_id, principal_id, principal, tool, input, outcome)
    SELECT now(), 'red', gen_random_uuid(), '', '', '{}', 'list_players', '{}', 'ok' FROM generate_series(1, 6000)`);
  await Promise.all([age('audit_records', 'at'), age('runs', 'finished_at'), age('contexts', 'last_used_at')]);
  stack.model.on('recent', turn(says('Recent.')));
  const recent = await stack.endOf(await startRun('red', 'recent'));
  await tool('red', 'list_players');
  const [audit, runs, steps] = await counts();
  const runContexts = await count("contexts WHERE kind = 'run'");

  await stack.reload({ retention: { 'audit-days': 11, 'run-days': 11, 'context-days': 9 } });
  await expect.poll(counts).toEqual([audit, runs, steps, runContexts + 1]);
  await stack.reload({ retention: { 'audit-days': 9, 'run-days': 9 } });
  await expect.poll(counts).toEqual([1, 1, recent.steps.length, 2]);
  expect((await stack.rest('GET', `/v1/runs/${recent.id}`)).body).toEqual(recent);
});
