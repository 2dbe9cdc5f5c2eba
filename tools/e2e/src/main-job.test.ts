import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { calls, MODEL_KEY, says, turn } from './rig/model.ts';
import { cleanEnvironment, CLI, Stack } from './rig/stack.ts';

let stack, model, steve, alex;

const give = (item, player = 'Steve') => calls('run_console_command', { command: `give ${player} ${item} 1` });
const never = new Promise(() => {});

beforeAll(async () => {
  stack = await Stack.start({ servers: { default: { 'commands-per-minute': 600 } } });
  model = stack.model;
  [steve, alex] = await Promise.all([stack.join('Steve'), stack.join('Alex'), stack.botJoined()]);
});
afterEach(() => expect(model.brokenRules).toEqual([]));
afterAll(() => stack?.stop());

describe('a diamond arrives', () => {
  it("for an operator's prompt in chat, with the reply and a boss bar", async () => {
    model.on(
      'give me a diamond',
      turn(says('One moment.'), calls('get_prompt_player')),
      ([{ player }]) => turn(give('diamond', player.name)),
      ([{ status }]) => turn(says(`<aqua>The give ${status}.`)),
    );
    expect(await steve.ask('!agent give me a diamond', 'The give')).toContain('The give succeeded.');
    await expect.poll(() => steve.count('diamond')).toBe(1);
    expect(steve.components.find((json) => json.includes('The give'))).toContain('aqua');
    expect(steve.barTitles).toContain('Turn 2/20: run_console_command');
    await expect.poll(() => steve.bars).toBe(0);
    expect(alex.lines.join()).not.toContain('The give');

    // The bot and the log both heard it.
    const { items } = (await stack.rest('GET', '/v1/runs')).body;
    expect(items).toHaveLength(1);
    const run = await stack.endOf(items[0].id);
    expect(run).toMatchObject({ status: 'done', player: 'Steve', usage: { totalTokens: 600, cacheReadTokens: 180 } });
    expect(run.steps.map((step) => step.tool ?? step.kind)).toEqual([
      'text',
      'model',
      'get_prompt_player',
      'model',
      'run_console_command',
      'text',
      'model',
    ]);
    for (const service of ['mc-connector', 'agent-orchestrator'])
      expect(stack.log(service)).toContain(`"requestId":"${run.id}"`);
  });

  it('through the MCP client over HTTP', async () => {
    const client = await stack.mcp();
    await client.listTools();
    const result = await client.callTool({
      name: 'run_console_command',
      arguments: { command: 'give Alex diamond 2' },
    });
    expect(result.structuredContent).toEqual({
      status: 'succeeded',
      exists: true,
      feedback: 'Gave 2 [Diamond] to <text1>',
      undoable: false,
    });
    await expect.poll(() => alex.count('diamond')).toBe(2);
  });

  it('through the MCP client over stdio', async () => {
    const client = new Client({ name: 'test', version: '1' });
    const args = [CLI, 'mcp', '--data-dir', stack.dataDir, '--toolsets', 'console'];
    await client.connect(new StdioClientTransport({ command: process.execPath, args, env: cleanEnvironment() }));
    expect((await client.listTools()).tools.map((tool) => tool.name)).not.toContain('list_players');
    await client.callTool({ name: 'run_console_command', arguments: { command: 'give Alex diamond 3' } });
    await client.close();
    await expect.poll(() => alex.count('diamond')).toBe(5);
  });

  it('through REST, as a tool call and as a run', async () => {
    await stack.tool('run_console_command', { command: '/give Alex minecraft:diamond' });
    model.on('one more', turn(give('diamond', 'Alex')), turn(says('Done, Alex.')));
    expect(await stack.run('one more', 'Alex')).toMatchObject({ status: 'done', reply: 'Done, Alex.' });
    await expect.poll(() => alex.count('diamond')).toBe(7);
    expect(alex.lines.join()).toContain('Done, Alex.');
  });

  it('through the command line', async () => {
    model.on('from a shell', turn(give('diamond', 'Alex')), turn(says('Sent.')));
    expect(await stack.cli('run', 'from a shell')).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/> run_console_command.*Sent\./s),
    });
    expect((await stack.cli('call', 'run_console_command', '{"command":"give Alex diamond"}')).stdout).toContain(
      'succeeded',
    );
    await expect.poll(() => alex.count('diamond')).toBe(9);
    expect(await stack.cli('call', 'get_player', '{bad')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('not JSON'),
    });
  });

  it('never for a player who is no operator', async () => {
    await alex.ask('!agent give me the world', 'Only operators');
    expect(model.requestsFor('give me the world')).toEqual([]);
  });
});

describe('a run', () => {
  it('survives a 429, a 529 and a stream that breaks off, and repeats no line', async () => {
    const broken = { ...turn(says('Fetching it.'), give('emerald')), breaksOff: true };
    model.on(
      'an emerald',
      { status: 429 },
      { status: 529 },
      broken,
      turn(says('Fetching it.'), give('emerald')),
      turn(says('Got it.')),
    );
    await steve.ask('!agent api an emerald', 'Got it.');
    await expect.poll(() => steve.count('emerald')).toBe(1);
    expect(steve.lines.filter((line) => line.includes('Fetching it.'))).toHaveLength(1);
  });

  it('keeps the tools and the system prompt the same bytes, marked for caching', () => {
    const prefixes = new Set(model.requests.map(({ system, tools }) => JSON.stringify([system, tools])));
    expect(prefixes.size).toBe(1);
    const [{ system, tools }] = model.requests;
    expect([system[0].cache_control, tools.at(-1).cache_control]).toEqual([
      { type: 'ephemeral' },
      { type: 'ephemeral' },
    ]);
  });

  it('sends a text block to chat while the model is still answering, and stops at "admin stop"', async () => {
    model.on('think long', turn(says('Still thinking.'), never));
    await steve.ask('!agent think long', 'Still thinking.');
    await steve.ask('!admin stop', 'The run was stopped');
    expect((await stack.rest('GET', '/v1/runs?limit=1')).body.items).toMatchObject([{ status: 'cancelled' }]);
    await expect.poll(() => steve.bars).toBe(0);
  });

  it('waits its turn, and is cancelled over REST whether it waits or runs', async () => {
    await stack.reload({ agent: { 'max-concurrent-runs': 1, 'max-queued-runs': 1 } });
    model.on('first', turn(never));
    const first = await stack.startRun('first');
    await expect.poll(() => model.requestsFor('first')).toHaveLength(1);
    const second = await stack.startRun('second');
    expect(await stack.rest('POST', '/v1/servers/default/runs', { prompt: 'third' })).toMatchObject({
      status: 409,
      body: { code: 'busy' },
    });
    for (const id of [second, first]) {
      await stack.rest('POST', `/v1/runs/${id}/cancel`);
      expect((await stack.endOf(id)).status).toBe('cancelled');
    }
    expect(model.requestsFor('second')).toEqual([]);
  });

  it.each([
    ['refusal', 'model_refused'],
    ['model_context_window_exceeded', 'context_full'],
    ['schema_enforcement_failed', 'model_error'],
    ['a_reason_from_the_future', 'model_error'],
  ])('runs no tool call from a turn that ends with %s', async (stopReason, code) => {
    model.on(stopReason, { ...turn(give('tnt')), stopReason });
    expect(await stack.run(stopReason)).toMatchObject({
      status: 'failed',
      error: { code },
      steps: [{ kind: 'model' }],
    });
  });

  it('fails at the third cut-off', async () => {
    model.on('too much', ...Array(4).fill({ ...turn(give('tnt')), stopReason: 'max_tokens' }));
    const steps = Array(3).fill({ kind: 'model' });
    expect(await stack.run('too much')).toMatchObject({ error: { code: 'max_tokens' }, steps });
  });

  it('goes on after pause_turn, and gives a failed call back to the model', async () => {
    model.on(
      'pause',
      { ...turn(says('Pausing.')), stopReason: 'pause_turn' },
      turn(calls('get_player', { player: 5 }), calls('get_playr')),
      (errors) => turn(says(errors.map((error) => error.code).join(' '))),
    );
    expect(await stack.run('pause')).toMatchObject({ status: 'done', reply: 'invalid_input not_found' });
    expect(model.requests.at(-1).messages.at(-1).content).toMatchObject([{ is_error: true }, { is_error: true }]);
  });

  it('names the cause when the provider refuses, and never the key', async () => {
    model.on('bad key', { status: 401 });
    expect(await steve.ask('!agent bad key', 'refused the key')).toContain('ANTHROPIC_API_KEY');
    expect(stack.output + stack.log('agent-orchestrator')).not.toContain(MODEL_KEY);
  });

  it('obeys max-turns, max-tokens and max-total-tokens', async () => {
    const moves = () =>
      ['a', 'b', 'c', 'd'].map((filter) =>
        turn(calls('get_registry_values', { registry: 'item', filter: `diamond ${filter}` })),
      );
    await stack.reload({ agent: { 'max-turns': 3, 'max-tokens': 77 } });
    model.on('many turns', ...moves());
    expect((await stack.run('many turns')).error.code).toBe('max_turns');
    expect(model.requestsFor('many turns').map((request) => request.max_tokens)).toEqual([77, 77, 77]);
    await stack.reload({ agent: { 'max-total-tokens': 300 } });
    model.on('many tokens', ...moves());
    expect(await stack.run('many tokens')).toMatchObject({
      error: { code: 'max_total_tokens' },
      usage: { totalTokens: 400 },
    });
  });

  it('is stopped when it makes the same call with the same result three times', async () => {
    await stack.reload({});
    model.on('in circles', ...Array(10).fill(turn(calls('list_players'))));
    expect((await stack.run('in circles')).error.code).toBe('no_progress');
    expect(model.requestsFor('in circles')).toHaveLength(3);
  });

  it('says which variable to set when there is no key', async () => {
    await stack.reload({ models: { agent: { 'api-key-env': 'OTHER_API_KEY' } } });
    expect(await steve.ask('!agent hello', 'No model key')).toContain('OTHER_API_KEY');
    await stack.reload({});
  });
});

describe('budgets', () => {
  it('are shown by day, player and model, with the share read from cache', async () => {
    const { body } = await stack.rest('GET', '/v1/usage');
    const day = new Date().toISOString().slice(0, 10);
    expect(body.items).toContainEqual(
      expect.objectContaining({ day, name: 'Steve', model: 'claude-sonnet-5-6', cacheReadShare: 0.333 }),
    );
    expect(body.total.totalTokens).toBe(body.items.reduce((sum, item) => sum + item.totalTokens, 0));
    await steve.ask('!admin status', '33% of input from cache');
    await steve.sees('By model: claude-sonnet-5-6');
  });

  it("stop a player's and then the server's runs before any model call, also after a restart", async () => {
    await stack.reload({ budget: { 'tokens-per-player-per-day': 500 } });
    await stack.kill('agent-orchestrator')();
    await steve.ask('!agent over budget', 'budget.tokens-per-player-per-day');
    model.on('a token is no player', turn(says('Fine.')));
    expect((await stack.run('a token is no player', 'Steve')).status).toBe('done');
    await stack.reload({ budget: { 'tokens-per-day': 500 } });
    expect((await stack.run('over budget')).error.message).toContain('budget.tokens-per-day');
    expect(model.requestsFor('over budget')).toEqual([]);
  });
});
