import { appendFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { lacksLlamaServer, startLlamaServer } from './rig/llama-server.ts';
import { calls, decides, MODEL_KEY, says, turn } from './rig/model.ts';
import { Stack } from './rig/stack.ts';
import { until } from './rig/until.ts';

let stack, llama, steve, plugins;

const post = (path, body) =>
  fetch(llama.url + path, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
const use = (provider, url, agent = {}) =>
  stack.reload({ directories: [plugins], agent, models: { agent: { provider, model: 'tiny', 'base-url': url } } });

describe.skipIf(lacksLlamaServer)("llama.cpp's server", () => {
  beforeAll(async () => {
    stack = await Stack.start({}, { OPENAI_API_KEY: MODEL_KEY, ANTHROPIC_API_KEY: MODEL_KEY });
    mkdirSync((plugins = join(stack.folder, 'plugins')));
    llama = await startLlamaServer(stack.folder, 8_192);
    [steve] = await Promise.all([stack.join('Steve'), stack.botJoined()]);
  });
  afterAll(() => Promise.all([llama?.stop(), stack?.stop()]));

  it('reads the schemas that it is sent, and refuses a pattern with no anchor', async () => {
    const parameters = { type: 'object', properties: { text: { type: 'string', pattern: '^[^{]' } } };
    const tools = [{ type: 'function', function: { name: 'note', description: 'Notes.', parameters } }];
    const response = await post('/v1/chat/completions', {
      messages: [{ role: 'user', content: 'Hi' }],
      tools,
      max_tokens: 1,
    });
    expect([response.status, await response.text()]).toEqual([400, expect.stringContaining('Pattern must start')]);
  });

  // Random weights call no tool. So the stand-in plays each kind of run, and the server then gets the same requests.
  it('accepts every request of an operator, both brains and triage', async () => {
    const { model } = stack;
    await use('openai', model.url);
    const moves = () => [
      { ...turn(says('First,'), calls('get_memories')), stopReason: 'max_tokens' },
      turn(calls('describe_tools', { names: ['goal_list'] }), calls('get_memories', { wrong: true })),
      { stopReason: 'max_tokens' },
      turn(calls('goal_list')),
      turn(says('Finished.')),
    ];
    model.on('do it all', ...moves());
    expect((await stack.run('do it all')).status).toBe('done');
    model.on(
      'Lodewright, go',
      turn(says('No JSON.')),
      decides({ reply: 'Yes.', task: { title: 'go', doneWhen: null } }),
    );
    model.on('go', ...moves());
    await steve.ask('Lodewright, go', 'Finished.');
    const triage = 'Find the cause of this error, and fix it if you can.';
    model.on(triage, turn(calls('list_working_directories')), turn(says('No cause.')));
    appendFileSync(
      join(stack.connection.practice.directory, 'logs/latest.log'),
      '[12:00:00] [Server thread/ERROR]: Could not pass event PlayerJoinEvent to Shop v1.0\n' +
        'java.lang.NumberFormatException: ten\n\tat com.example.shop.Shop.load(Shop.java:10)\n[12:00:00] [Server thread/INFO]: On\n',
    );
    await until('triage', () => model.requestsFor(triage).length === 2);

    const requests = [...model.bodies, ...model.companionBodies].map((body) => JSON.parse(body));
    expect(requests).toHaveLength(14);
    for (const request of requests) {
      const response = await post('/v1/chat/completions', { ...request, max_tokens: 2 });
      expect(await response.json()).toMatchObject({ choices: [{ finish_reason: 'length' }] });
    }
  }, 300_000);

  it.each(['openai', 'openai-responses', 'anthropic'])('answers a run in the format %s', async (provider) => {
    await use(provider, llama.url, { 'max-tokens': 16 });
    const { steps, usage, error } = await stack.run('hello');
    expect([undefined, 'max_tokens']).toContain(error?.code);
    expect(steps[0]).toMatchObject({ kind: 'text', text: expect.stringMatching(/^[a-z]+$/) });
    expect(usage.totalTokens).toBeGreaterThan(2_000);
    expect((await stack.run('long '.repeat(2_000))).error.code).toBe('context_full');
  });
});
