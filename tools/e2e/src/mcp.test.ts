import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { EmptyResultSchema } from '@modelcontextprotocol/sdk/types.js';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { Arena } from './rig/arena.ts';
import { cleanEnvironment, CLI } from './rig/stack.ts';
import { until } from './rig/until.ts';

let arena, stack, steve;
beforeAll(async () => {
  arena = await Arena.start({ approvals: { admin: { commands: ['weather'] } } });
  ({ stack } = arena);
  steve = await stack.join('Steve');
  await stack.console(`give Steve stick[custom_name='"op me"']`);
});
afterAll(() => stack?.stop());

const DAY = { command: 'time set day' };
const far = () => arena.at(0, 0, 3_000);
const job = () => stack.tool('job_status');
const pending = async () => (await stack.rest('GET', '/v1/approvals?status=pending')).body.items;
const answer = ({ id }, verb) => stack.rest('POST', `/v1/approvals/${id}/${verb}`);
const call = async (client, name, input = {}, options = undefined) => {
  const result = await client.callTool({ name, arguments: input }, undefined, options);
  return result.structuredContent ?? result.content[0].text;
};
const readPlayersText = async (client) =>
  call(client, 'reveal_text', { tag: (await call(client, 'get_player', { player: 'Steve' })).heldItem.customName });

const ROUTES = {
  HTTP: {
    open: (toolsets = '') => stack.mcp(undefined, `/mcp/default?toolsets=${toolsets}`),
    end: (client) => client.transport.terminateSession(),
  },
  stdio: {
    async open(toolsets) {
      const client = new Client({ name: 'test', version: '1' });
      const args = [CLI, 'mcp', '--data-dir', stack.dataDir, ...(toolsets ? ['--toolsets', toolsets] : [])];
      onTestFinished(() => client.close());
      await client.connect(
        new StdioClientTransport({ command: process.execPath, args, env: cleanEnvironment(), stderr: 'ignore' }),
      );
      return client;
    },
    end: (client) => client.close(),
  },
};

describe.each(Object.entries(ROUTES))('MCP over %s', (_, { open, end }) => {
  it('annotates tools by their effect, narrows by toolset, and gives failures as isError', async () => {
    const client = await open('server,console');
    const tools = Object.fromEntries((await client.listTools()).tools.map((tool) => [tool.name, tool.annotations]));
    expect(tools).toMatchObject({
      list_players: { readOnlyHint: true },
      broadcast_message: { readOnlyHint: false, destructiveHint: false },
      run_console_command: { readOnlyHint: false, destructiveHint: true },
    });
    expect(await call(client, 'get_player', { player: 'Steve' })).toMatchObject({ y: -60 });
    for (const [name, code] of [
      ['get_player', 'invalid_input'],
      ['get_memories', 'refused'],
    ]) {
      expect(await client.callTool({ name })).toMatchObject({
        isError: true,
        content: [{ text: expect.stringContaining(code) }],
      });
    }
    await expect(open('sever')).rejects.toThrow('Choose from server');
  });

  it("answers an unknown method or tool, and arguments that are no object, with the protocol's errors", async () => {
    const client = await open();
    const failureOf = (method, params) => client.request({ method, params }, EmptyResultSchema).catch((error) => error);
    expect(await failureOf('resources/list')).toMatchObject({ code: -32601 });
    expect(await failureOf('tools/call', { name: 'list_player' })).toMatchObject({
      code: -32602,
      message: expect.stringContaining('Did you mean list_players?'),
    });
    for (const params of [{ name: 'list_players', arguments: [] }, {}, undefined])
      expect(await failureOf('tools/call', params)).toMatchObject({ code: -32602 });
    expect(await client.ping()).toEqual({});
  });

  it("sends a job's progress, and ends the job with the session", async () => {
    const client = await open();
    const progress = [];
    const onprogress = (note) => progress.push(note);
    const { id } = await call(client, 'travel_to', { ...far(), waitSeconds: 3 }, { onprogress });
    expect(progress.at(-1)).toMatchObject({ total: expect.any(Number), message: expect.stringContaining('walking') });
    expect(await call(await stack.mcp(), 'job_status')).toMatchObject({ id, status: 'running' });
    await end(client);
    await expect.poll(job).toMatchObject({ id, status: 'cancelled' });
  });

  it('stops the job of a call that is cancelled, also where code started it, and takes the next', async () => {
    const client = await open();
    const walk = { ...far(), waitSeconds: 40 };
    expect(await call(client, 'execute_code', { code: '1' })).toBeTypeOf('object');
    for (const [name, input, onprogress] of [
      ['travel_to', walk, () => {}],
      ['travel_to', walk],
      ['execute_code', { code: `await tools.travel_to(${JSON.stringify(walk)})` }],
    ]) {
      const cancel = new AbortController();
      const calling = call(client, name, input, { signal: cancel.signal, onprogress }).catch(() => 'cancelled');
      await expect.poll(job).toMatchObject({ status: 'running' });
      cancel.abort();
      expect(await calling).toBe('cancelled');
      await expect.poll(job, { timeout: 8_000 }).toMatchObject({ status: 'cancelled' });
    }
  });

  it('withdraws a call that is cancelled while it waits for an approval', async () => {
    const [client, cancel] = [await open(), new AbortController()];
    void call(client, 'run_console_command', { command: 'weather rain' }, { signal: cancel.signal }).catch(() => {});
    await expect.poll(pending).toHaveLength(1);
    cancel.abort();
    await expect.poll(pending, { timeout: 8_000 }).toEqual([]);
  });

  it('lets a person clear a taint, and says so in the refusal', async () => {
    const client = await open();
    await readPlayersText(client);
    for (let tries = 0; tries < 2; tries++)
      expect(await call(client, 'run_console_command', DAY)).toMatch(/^refused.*in the game or on the dashboard/);
    const [asked, ...others] = await pending();
    expect([asked.rule, others]).toEqual(['taint', []]);
    await answer(asked, 'approve');
    expect(await call(client, 'run_console_command', DAY)).toMatchObject({ status: 'succeeded' });
  });
});

it('sends nothing over stdio for a call that was cancelled', async () => {
  const [client, cancel, strays] = [await ROUTES.stdio.open(), new AbortController(), []];
  client.onerror = ({ message }) => strays.push(message);
  const options = { signal: cancel.signal, onprogress: () => {} };
  void call(client, 'travel_to', { ...far(), waitSeconds: 40 }, options).catch(() => {});
  await expect.poll(job).toMatchObject({ status: 'running' });
  cancel.abort();
  await expect.poll(job).toMatchObject({ status: 'cancelled' });
  await call(client, 'poll_events', { waitSeconds: 1 });
  expect(strays.filter((message) => message.includes('unknown message ID'))).toEqual([]);
});

it('ends the job of a client that quits over stdio while a call waits', async () => {
  const client = await ROUTES.stdio.open();
  void call(client, 'travel_to', { ...far(), waitSeconds: 40 }).catch(() => {});
  await expect.poll(job).toMatchObject({ status: 'running' });
  onTestFinished(() => stack.tool('job_cancel'));
  await client.close();
  await expect.poll(job, { timeout: 8_000 }).toMatchObject({ status: 'cancelled' });
});

it("takes a cancellation only from the call's own token", async () => {
  const [client, { token }] = [await stack.mcp(), await stack.newToken({ role: 'viewer' })];
  onTestFinished(() => client.transport.terminateSession());
  const walking = call(client, 'travel_to', { ...far(), waitSeconds: 5 });
  await expect.poll(job).toMatchObject({ status: 'running' });
  await fetch(`${stack.connection.url}/mcp`, {
    method: 'POST',
    headers: {
      authorization: `Bearer ${token}`,
      accept: 'application/json, text/event-stream',
      'content-type': 'application/json',
      'mcp-session-id': client.transport.sessionId,
    },
    body: '{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}',
  });
  expect(await walking).toMatchObject({ status: 'running' });
});

it('answers an unknown method before there is a session, as a newer client sends one', async () => {
  const response = await fetch(`${stack.connection.url}/mcp`, {
    method: 'POST',
    headers: { authorization: `Bearer ${stack.connection.token}`, 'content-type': 'application/json' },
    body: '{"jsonrpc":"2.0","id":7,"method":"server/discover"}',
  });
  expect(await response.json()).toMatchObject({ id: 7, error: { code: -32601 } });
});

it('clears a taint by a button in the game, but not for text that was read after the question', async () => {
  const client = await stack.mcp();
  await readPlayersText(client);
  await call(client, 'run_console_command', DAY);
  const [first] = await pending();
  await readPlayersText(client);
  expect((await answer(first, 'approve')).body).toMatchObject({ code: 'conflict' });

  await until('the first buttons to end', () => steve.lines.some((line) => line.includes('withdrawn')));
  steve.components.length = 0;
  expect(await call(client, 'run_console_command', DAY)).toMatch(/^refused/);
  const buttons = await until('the buttons', () => steve.components.findLast((json) => json.includes('[Deny]')));
  await steve.ask(buttons.match(/\/trigger lw_yes set \d+/)[0], 'Steve approved it');
  expect(await call(client, 'run_console_command', DAY)).toMatchObject({ status: 'succeeded' });
});

it('does not ask again at once after a no', async () => {
  const client = await stack.mcp();
  await readPlayersText(client);
  await call(client, 'run_console_command', DAY);
  await answer((await pending())[0], 'deny');
  expect(await call(client, 'run_console_command', DAY)).toMatch(/^refused.*declined/);
  expect(await pending()).toEqual([]);
});
