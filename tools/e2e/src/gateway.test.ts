import { readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { says, turn } from './rig/model.ts';
import { Stack } from './rig/stack.ts';

let stack, steve;

/** `fetch` will not send a Host of our choosing. */
const statusWith = (headers, path = '/v1/tools') =>
  new Promise((resolve) => {
    const { url, token } = stack.connection;
    request(url + path, { headers: { authorization: `Bearer ${token}`, ...headers } }, (response) =>
      resolve(response.resume().statusCode),
    ).end();
  });

const post = (path, body, headers = {}) =>
  fetch(stack.connection.url + path, {
    method: 'POST',
    body,
    headers: { authorization: `Bearer ${stack.connection.token}`, ...headers },
  });

beforeAll(async () => {
  stack = await Stack.start();
  steve = await stack.join('Steve');
});
afterAll(() => stack?.stop());

describe('tokens', () => {
  it('are needed for all but health and the API documents', async () => {
    const { url } = stack.connection;
    for (const path of ['/healthz', '/readyz', '/openapi.json', '/docs'])
      expect((await fetch(url + path)).status).toBe(200);
    const { paths } = await (await fetch(`${url}/openapi.json`)).json();
    const routes = Object.entries(paths).flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => [method, path]),
    );
    expect(routes).toContainEqual(['post', '/v1/servers/{server}/tools/get_player']);
    for (const [method, path] of [
      // The tools share one handler, and are more than a caller with no token may try in a minute.
      ...routes.filter(([, path]) => !/docs|openapi|sign-in$|tools\/(?!get_player)/.test(path)),
      ['post', '/mcp'],
    ]) {
      const response = await fetch(url + path.replace(/[{}]/g, ''), { method: method.toUpperCase() });
      expect([path, response.status, response.headers.get('content-type')]).toEqual([
        path,
        401,
        'application/problem+json',
      ]);
    }
  });

  it('let a viewer read and nothing else', async () => {
    const { token } = await stack.newToken({ role: 'viewer' });
    expect(await stack.tool('list_players', {}, token)).toMatchObject({ players: [{ name: 'Steve' }] });
    expect(await stack.tool('run_console_command', { command: 'give Steve tnt' }, token)).toMatchObject({
      status: 403,
      code: 'refused',
    });
    expect((await stack.rest('POST', '/v1/servers/default/runs', { prompt: 'x' }, token)).status).toBe(403);
    const { tools } = await (await stack.mcp(token)).listTools();
    expect(new Set(tools.map((tool) => tool.annotations.readOnlyHint))).toEqual(new Set([true]));
    expect((await stack.rest('GET', '/v1/audit?outcome=refused')).body.items).toMatchObject([
      { tool: 'run_console_command', input: { command: 'give Steve tnt' }, principal: { role: 'viewer' } },
    ]);
  });

  it('are managed by an admin of every server alone', async () => {
    for (const fields of [{ role: 'operator' }, { role: 'admin', servers: ['default'] }]) {
      const { token } = await stack.newToken(fields);
      expect((await stack.rest('POST', '/v1/tokens', { role: 'admin' }, token)).status).toBe(403);
      expect((await stack.rest('POST', '/v1/config/reload', {}, token)).status).toBe(403);
    }
  });

  it("show nothing of a server that is not on the token's list", async () => {
    stack.model.on('private', turn(says('Secret.')));
    const run = await stack.run('private');
    const { stdout, stderr } = await stack.cli('token', 'create', '--servers', 'other');
    expect(stderr).toContain('no server other. They have: default.');
    const token = stdout.trim();
    expect((await stack.rest('GET', '/metrics', undefined, token)).status).toBe(403);
    expect(await stack.tool('list_players', {}, token)).toMatchObject({ status: 404 });
    expect((await stack.rest('GET', `/v1/runs/${run.id}`, undefined, token)).status).toBe(404);
    expect((await stack.rest('GET', '/v1/usage?from=0000-01-01')).status).toBe(400);
    expect((await stack.rest('GET', '/v1/usage?from=0001-01-01&to=9999-12-31')).status).toBe(200);
    for (const list of ['servers', 'runs', 'runs?server=default', 'audit', 'usage']) {
      expect((await stack.rest('GET', `/v1/${list}`, undefined, token)).body.items).toEqual([]);
    }
  });

  it('are made and revoked on the command line, and stop working at once', async () => {
    const { id, token } = JSON.parse((await stack.cli('token', 'create', '--name', 'ci', '--json')).stdout);
    expect(await stack.tool('list_players', {}, token)).toHaveProperty('players');
    expect((await stack.cli('token', 'revoke', id)).code).toBe(0);
    expect(await stack.tool('list_players', {}, token)).toMatchObject({ status: 401 });
    const { stdout } = await stack.cli('token', 'list');
    expect(stdout).toContain(`${id}  operator  ci  (revoked)`);
    expect(stdout + stack.log('gateway')).not.toContain(token);
  });

  it('keep their last admin', async () => {
    const [first] = (await stack.rest('GET', '/v1/tokens?limit=1')).body.items;
    expect((await stack.rest('DELETE', `/v1/tokens/${first.id}`)).body.detail).toContain('last admin token');
  });
});

describe('a request', () => {
  it('is refused from a foreign Host or Origin, until the settings allow it', async () => {
    const foreign = [{ host: 'evil.example' }, { origin: 'https://evil.example' }];
    for (const headers of foreign)
      for (const path of ['/v1/tools', '/mcp']) expect(await statusWith(headers, path)).toBe(403);
    expect(await statusWith({ origin: stack.connection.url })).toBe(200);
    await stack.reload({
      gateway: { 'allowed-hosts': ['evil.example'], 'allowed-origins': ['https://evil.example/'] },
    });
    for (const headers of foreign) expect(await statusWith(headers)).toBe(200);
  });

  it.each([
    ['{"player":', 400, 'not JSON'],
    ['{"playr":"Steve"}', 400, 'playr'],
    ['['.repeat(5_000) + ']'.repeat(5_000), 400, 'nested'],
    [JSON.stringify({ player: 'x'.repeat(600_000) }), 413, 'gateway.max-body-bytes'],
    ['{"player":"No\\u0000body\\ud800"}', 422, 'online'],
    ['\uFEFF{"player":"Steve"}', 200, 'survival'],
  ])('with body %#, gets its status and cause', async (body, status, words) => {
    const response = await post('/v1/servers/default/tools/get_player', body);
    expect([response.status, await response.text()]).toEqual([status, expect.stringContaining(words)]);
  });

  it('for what does not exist is 404, with the nearest tool', async () => {
    expect(await stack.tool('get_playr')).toMatchObject({ status: 404, detail: expect.stringContaining('get_player') });
    for (const path of ['/v1/nothing', '/v1/runs/7', '/v1/servers/a.b/vote']) {
      expect(await stack.rest('GET', path)).toMatchObject({ status: 404, body: { code: 'not_found' } });
    }
  });

  it('is limited in rate for each token', async () => {
    await stack.reload({ gateway: { 'requests-per-minute': 3 } });
    const { token } = await stack.newToken({ role: 'viewer' });
    const answers = [];
    for (let count = 0; count < 4; count++) answers.push(await stack.rest('GET', '/v1/tools', undefined, token));
    expect(answers.map(({ status }) => status)).toEqual([200, 200, 200, 429]);
    expect(Number(answers[3].headers.get('retry-after'))).toBeGreaterThan(0);
    await stack.reload({});
  });

  it("has one id in every service's log and in the audit record", async () => {
    const memory = { name: 'home', location: { x: 1, y: 2, z: 3 } };
    await post('/v1/servers/default/tools/memorise', JSON.stringify(memory), { 'x-request-id': 'trace-me' });
    for (const service of ['gateway', 'agent-orchestrator', 'mc-connector', 'memory']) {
      await expect
        .poll(() =>
          stack
            .log(service)
            .trim()
            .split('\n')
            .map((line) => JSON.parse(line)),
        )
        .toContainEqual(expect.objectContaining({ service, requestId: 'trace-me' }));
    }
    expect((await stack.rest('GET', '/v1/audit?limit=1')).body.items).toMatchObject([
      { requestId: 'trace-me', outcome: 'ok', input: memory },
    ]);
  });
});

describe('MCP', () => {
  it('serves a session to its own token only, and answers 404 once it is ended', async () => {
    const client = await stack.mcp();
    const { token } = await stack.newToken({ role: 'operator' });
    const session = {
      'mcp-session-id': client.transport.sessionId,
      accept: 'application/json, text/event-stream',
      'content-type': 'application/json',
    };
    const list = (headers) =>
      post('/mcp', '{"jsonrpc":"2.0","id":1,"method":"tools/list"}', { ...session, ...headers });
    expect((await list()).status).toBe(200);
    expect((await list({ authorization: `Bearer ${token}` })).status).toBe(404);
    await client.transport.terminateSession();
    expect((await list()).status).toBe(404);
  });
});

describe('the platform', () => {
  it('serves health and metrics from every service', async () => {
    const { health, token } = stack.connection;
    expect(Object.keys(health)).toHaveLength(5);
    for (const [service, url] of Object.entries(health)) {
      expect((await fetch(`${url}/readyz`)).status).toBe(200);
      const metrics = await fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${token}` } });
      expect(await metrics.text()).toContain(`process_resident_memory_bytes{service="${service}"`);
    }
  });

  it("streams a run's events", async () => {
    const { url, token } = stack.connection;
    const events = await fetch(`${url}/v1/servers/default/events`, { headers: { authorization: `Bearer ${token}` } });
    stack.model.on('be seen', turn(says('Hello.')));
    await stack.startRun('be seen');
    let text = '';
    for await (const chunk of events.body) if ((text += Buffer.from(chunk)).includes('"done"')) break;
    expect(text).toMatch(/event: run\ndata: .*"queued".*"Hello\.".*"done"/s);
  });

  it('keeps memories, and shows the one that is replaced', async () => {
    const area = { from: { x: 0, y: 0, z: 0 }, to: { x: 5, y: 5, z: 5 }, dimension: 'the_nether' };
    expect(await stack.tool('memorise', { name: 'home', location: area })).toMatchObject({
      replaced: { location: { x: 1 } },
    });
    await stack.kill('memory')();
    expect((await stack.tool('get_memories')).memories).toMatchObject([
      { name: 'home', location: { dimension: 'minecraft:the_nether' } },
    ]);
  });

  it('serves a burst of calls that wait long for a connection to a Postgres that is only slow', async () => {
    const database = await stack.database();
    await database.query('BEGIN; LOCK TABLE lodewright_orchestrator.audit_records');
    const calls = Array.from({ length: 30 }, () =>
      stack.rest('POST', '/v1/servers/default/tools/get_prompt_player', {}),
    );
    // Once the whole pool waits for the lock, the other calls wait for the pool.
    await expect.poll(async () => (await database.query('SELECT 1 FROM pg_locks WHERE NOT granted')).rowCount).toBe(10);
    await database.query('SELECT pg_sleep(7); COMMIT').finally(() => database.end());
    expect((await Promise.all(calls)).filter(({ status }) => status !== 200).map(({ body }) => body)).toEqual([]);
  });

  it('applies a valid settings file to every service, and keeps the old settings for an invalid one', async () => {
    const vote = async () => (await stack.rest('GET', '/v1/servers/default/vote')).body;
    expect(await vote()).toMatchObject({ enabled: false, phase: 'idle' });
    stack.writeSettings({ 'prompt-vote': { enabled: true }, memory: { 'max-named-per-player': 1 } });
    await stack.botJoined();
    await steve.ask('!admin reloadconfig', 'Settings reloaded.');
    expect(await stack.tool('memorise', { name: 'second', location: { x: 0, y: 0, z: 0 } })).toMatchObject({
      code: 'memory_full',
    });

    writeFileSync(
      stack.settingsFile,
      `agnet: {}\n${readFileSync(stack.settingsFile, 'utf8').replace('enabled: true', 'enabled: false')}`,
    );
    await steve.ask('!admin reloadconfig', 'line 1: there is no setting "agnet". Did you mean "agent"?');
    expect((await stack.rest('POST', '/v1/config/reload')).status).toBe(400);
    await stack.kill('prompt-vote')();
    expect(await vote()).toMatchObject({ enabled: true });
  });
});
