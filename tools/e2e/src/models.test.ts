import { TOOLS } from '@lodewright/tools';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { PICKY_MODEL } from './rig/completions.ts';
import { HOUSE } from './rig/designs.ts';
import { BLIND_MODEL, imagesIn, SMALL_MODEL } from './rig/model-rules.ts';
import { calls, MODEL_KEY, says, turn } from './rig/model.ts';
import { PLAIN_MODEL } from './rig/responses.ts';
import { Stack } from './rig/stack.ts';

let stack, model, steve;

const give = (item) => calls('run_console_command', { command: `give Steve ${item} 1` });
const use = (provider, fields = {}, others = {}) =>
  stack.reload({ models: { agent: { provider, model: 'local', 'base-url': model.url, ...fields } }, ...others });
const toolsRun = ({ steps }) => steps.flatMap(({ tool }) => tool ?? []);
const lastBody = () => JSON.parse(model.bodies.at(-1));

beforeAll(async () => {
  const settings = { servers: { default: { bot: { enabled: false } } } };
  stack = await Stack.start(settings, { ANTHROPIC_API_KEY: MODEL_KEY, OPENAI_API_KEY: MODEL_KEY });
  model = stack.model;
  steve = await stack.join('Steve');
});
afterEach(() => expect(model.brokenRules.splice(0)).toEqual([]));
afterAll(() => stack?.stop());

describe.each(['anthropic', 'openai', 'openai-responses'])('the provider %s', (provider) => {
  it('gets under 16 KB at first, and other tools on demand with no change to what is cached', async () => {
    await use(provider, { effort: 'low' });
    const [prompt, from] = [`plan with ${provider}`, model.bodies.length];
    model.on(
      prompt,
      { breaksOff: true },
      turn(give('apple'), calls('describe_tools', { names: ['goal_add'] })),
      ([, { tools }]) => turn(calls('call_tool', { name: tools[0].name, input: { title: prompt } })),
      ([{ title }]) => turn(says(title)),
    );
    const run = await stack.run(prompt, 'Steve');
    expect([run.reply, toolsRun(run)]).toEqual([prompt, ['run_console_command', 'describe_tools', 'goal_add']]);
    expect(Buffer.byteLength(model.bodies[from])).toBeLessThanOrEqual(16_000);
    expect(new Set(model.requestsFor(prompt).map(({ system, tools }) => JSON.stringify([system, tools]))).size).toBe(1);
    const { output_config, reasoning, reasoning_effort } = lastBody();
    expect(output_config?.effort ?? reasoning?.effort ?? reasoning_effort).toBe('low');
  });

  it('goes on after a cut-off in a call or in a thought, and runs nothing of either', async () => {
    model.on(
      'a castle',
      { ...turn(says('Here goes.'), give('tnt')), stopReason: 'max_tokens' },
      { stopReason: 'max_tokens' },
      turn(give('brick')),
      turn(says('Built.')),
    );
    const run = await stack.run('a castle');
    expect(run.steps.flatMap(({ input }) => input?.command ?? [])).toEqual(['give Steve brick 1']);
    expect(run.reply).toBe('Built.');
    expect(model.bodies.at(-1).match(/was cut off/g)).toHaveLength(2);
  });

  it('asks for 32,000 tokens, and for fewer from a model that has fewer', async () => {
    await use(provider, { model: SMALL_MODEL });
    model.on(`small ${provider}`, turn(calls('list_players')), turn(says('Fine.')));
    expect((await stack.run(`small ${provider}`)).reply).toBe('Fine.');
    expect(model.requestsFor(`small ${provider}`).map(({ max_tokens }) => max_tokens)).toEqual([
      32_000, 16_000, 8_000, 8_000,
    ]);
  });

  it('gets a picture as an image, and a model with no vision gets the text alone', async () => {
    const plan = calls('build_structure', { ...HOUSE, origin: { x: 40, y: -60, z: 40 }, dryRun: true });
    for (const [id, pictures] of [
      ['local', 1],
      [BLIND_MODEL, 0],
    ]) {
      await use(provider, { model: id });
      const prompt = `draw for ${id} by ${provider}`;
      model.on(
        prompt,
        turn(plan),
        ([{ planId }]) => turn(calls('render_view', { planId })),
        ([view]) => turn(says(view.shows)),
      );
      const run = await stack.run(prompt);
      expect(run.reply).toBe('design');
      expect(imagesIn(model.requestsFor(prompt).at(-1))).toHaveLength(pictures);
      expect(JSON.stringify(run.steps)).not.toContain('iVBOR');
    }
  });

  it.each([
    ['model_quota_spent', 429, { type: 'insufficient_quota', message: 'You exceeded your current quota.' }],
    ['context_full', 400, { type: 'invalid_request_error', message: 'prompt is too long: 9 tokens > 8 maximum' }],
  ])('fails at once with %s', async (code, status, error) => {
    await use(provider);
    model.on(`${code} ${provider}`, { status, body: { error } });
    expect((await stack.run(`${code} ${provider}`)).error.code).toBe(code);
    expect(model.requestsFor(`${code} ${provider}`)).toHaveLength(1);
  });

  it('gives up on an answer with no end', async () => {
    await use(provider, {}, { agent: { 'max-tokens': 2_500 } });
    model.on('for ever', { endless: 'flood' });
    expect((await stack.run('for ever')).error).toMatchObject({
      code: 'model_error',
      message: expect.stringContaining('2 MB'),
    });
  });

  it.each(['silence', 'drip'])('tells the player of a slow turn, and ends a %s at the time limit', async (endless) => {
    await use(provider, {}, { agent: { 'max-turn-seconds': 1 } });
    model.on('take your time', { endless });
    const from = steve.lines.length;
    expect((await stack.run('take your time', 'Steve')).error.code).toBe('model_timeout');
    await expect.poll(() => steve.lines.slice(from).join()).toMatch(/slow to answer.*agent.max-turn-seconds/);
    await expect.poll(() => model.endlessAnswers).toBe(0);
  });
});

describe("OpenAI's models", () => {
  it.each([PICKY_MODEL, PLAIN_MODEL])('get nothing that %s refuses, and store nothing', async (id) => {
    const fields = { model: id, 'base-url': `${model.url}/v1/responses`, temperature: 0.3 };
    await use('openai', { ...fields, 'extra-body': '{"reasoning_effort": "high"}' });
    model.on(`ask ${id}`, turn(calls('list_players')), ([{ players }]) => turn(says(players[0].name)));
    expect(await stack.run(`ask ${id}`)).toMatchObject({
      reply: 'Steve',
      usage: { totalTokens: 400, cacheReadTokens: 120 },
    });
    expect(lastBody()).toMatchObject({ store: false, reasoning: { effort: 'high' } });
  });

  it('behind a proxy are told which provider takes tools', async () => {
    await use('openai', { model: 'gpt-6' });
    expect((await stack.run('hello')).error.message).toContain('provider to openai-responses');
  });
});

describe('Ollama', () => {
  const tooSmall = { code: 'context_full', message: expect.stringContaining('OLLAMA_CONTEXT_LENGTH') };

  it.each(['ollama-4k', 'ollama-proxied'])('is not believed when the first request does not fit %s', async (id) => {
    await use('openai', { model: id });
    model.on('a pig', turn(says('How can I help?'), give('tnt')));
    expect(await stack.run('a pig')).toMatchObject({ error: tooSmall, steps: [] });
  });

  it('is believed until a result pushes the request out', async () => {
    await use('openai', { model: 'ollama-8k' });
    const long = calls('describe_tools', { names: TOOLS.map(({ name }) => name) });
    model.on('a cow', turn(calls('list_players')), turn(long), turn(says('How can I help?')));
    const run = await stack.run('a cow');
    expect([run.error, toolsRun(run)]).toMatchObject([tooSmall, ['list_players', 'describe_tools']]);
  });
});

describe('a run', () => {
  beforeAll(() => stack.reload({}));

  it('is offered no tool that cannot work here', async () => {
    model.on(
      'what can you do',
      turn(calls('describe_tools', { names: ['obtain', 'files', 'map'] })),
      turn(says('Little.')),
    );
    const { result } = (await stack.run('what can you do')).steps.find(({ tool }) => tool);
    expect(result).toMatchObject({ unknown: ['obtain', 'files'], tools: [{ name: 'map_view' }] });
    expect(JSON.stringify(lastBody().tools)).not.toMatch(/obtain|dig_block|resolve_path/);
  });

  it('reads a long result page by page', async () => {
    const pages = [];
    const read = (page) => (results) => (
      pages.push(results[0]),
      turn(page ? calls('read_page', { result: 1, page }) : says('Read.'))
    );
    const code = 'return Array.from({ length: 10_000 }, (_, index) => index);';
    model.on('count', turn(calls('execute_code', { code })), read(2), read());
    expect((await stack.run('count')).reply).toBe('Read.');
    expect(pages[0]).toMatch(/call read_page with {"result":1,"page":2}\)$/);
    expect(pages[0].length).toBeLessThanOrEqual(40_000);
    expect(pages.map((page) => page.split('\n')[0]).join('')).toContain(JSON.stringify([...Array(10_000).keys()]));
  });

  it('counts cached tokens against its budgets by what they cost', async () => {
    const { total } = (await stack.rest('GET', '/v1/usage')).body;
    const { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, weightedTokens } = total;
    expect(weightedTokens).toBe(inputTokens + outputTokens + Math.ceil(cacheReadTokens / 10 + cacheWriteTokens * 1.25));
    // A turn is 200 tokens, which count as 151.
    await stack.reload({ budget: { 'tokens-per-day': weightedTokens + 152 }, agent: { 'max-total-tokens': 303 } });
    model.on('spend', turn(calls('list_players')), turn(calls('get_memories')), turn(says('Never.')));
    expect(await stack.run('spend')).toMatchObject({ error: { code: 'budget_spent' }, usage: { totalTokens: 400 } });
  });
});
