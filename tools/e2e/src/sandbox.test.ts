import { afterAll, beforeAll, expect, it } from 'vitest';
import { calls, turn } from './rig/model.ts';
import { Stack } from './rig/stack.ts';

let stack, steve;

const execute = (code) => stack.tool('execute_code', { code });

beforeAll(async () => {
  stack = await Stack.start({ servers: { default: { bot: { enabled: false } } } });
  steve = await stack.join('Steve');
});
afterAll(() => stack?.stop());

it('calls tools through the door, returns values and lists what it changed', async () => {
  const result = await execute(`
    const { players } = await tools.list_players();
    for (const item of ['apple', 'no_such_item']) {
      const { status } = await tools.run_console_command({ command: \`give \${players[0].name} \${item} 2\` });
      console.log(item, { status });
    }
    await tools.memorise({ name: 'orchard', location: { x: 1, y: 2, z: 3 } });
    output.put('names', new Set(players.map((player) => player.name)));
    return 6 * 7;`);
  expect(result).toMatchObject({
    values: { names: ['Steve'], return: 42 },
    logs: ['apple {"status":"succeeded"}', 'no_such_item {"status":"failed"}'],
    toolCalls: 4,
    changeCount: 2,
    changes: [
      { tool: 'run_console_command', input: '{"command":"give Steve apple 2"}', outcome: 'done' },
      { tool: 'memorise' },
    ],
  });
  await expect.poll(() => steve.count('apple')).toBe(2);
  const { items } = (await stack.rest('GET', '/v1/audit?limit=5')).body;
  expect(new Set(items.map((record) => record.context)).size).toBe(1);
});

it('gives compile errors with their lines and the types of the tools, and runs nothing', async () => {
  const { code, detail } = await execute(
    `await tools.run_console_command({ command: 'give Steve tnt' });\nconst p = await tools.get_player({ name: 'Steve' });\np.helth;`,
  );
  expect(code).toBe('compile_error');
  expect(detail).toMatch(
    /line 2: .*'name'.*\nline 3: .*Did you mean 'health'.*tools\.get_player\(input: \{ player: string \}\)/s,
  );
  expect(await stack.console('clear Steve tnt 0')).toContain('No items');
});

it('gives the line of an error at run time, with what was changed before it', async () => {
  const { code, detail } = await execute(
    `interface Unused {\n  a: number;\n}\nawait tools.run_console_command({ command: 'give Steve bread' });\nawait tools.get_player({ player: 'Nobody' });`,
  );
  expect(code).toBe('code_error');
  expect(detail).toMatch(/^line 5: player_offline.*give Steve bread/s);
});

it('meets the gate', async () => {
  const result = await execute(
    `try { await tools.run_console_command({ command: 'op Alex' }); } catch (error) { return error.code; }`,
  );
  expect(result).toMatchObject({ values: { return: 'refused' }, changes: [] });
});

it('sees tags, and can ask only whether one equals a text', async () => {
  for (const name of ['Rex', 'Fido']) await stack.console(`summon wolf 2 -60 2 {CustomName:'"${name}"'}`);
  const result = await execute(`
    const { entities } = await tools.query_entities({ type: 'wolf' });
    output.put('names', entities.map((wolf) => wolf.customName).sort());
    output.put('rexes', entities.filter((wolf) => texts.equals(wolf.customName, 'Rex')).length);
    output.put('tools', ['reveal_text', 'execute_code'].filter((name) => name in tools));`);
  expect(result.values).toEqual({ names: ['<text1>', '<text2>'], rexes: 1, tools: [] });
});

it('has no files, network, process or environment, and keeps nothing', async () => {
  const names = ['process', 'require', 'fetch', 'std', 'os', 'WebAssembly', 'host', 'kept'];
  const probe = `const g = new Function('return this')(); const found = ${JSON.stringify(names)}.filter((n) => n in g); g.kept = 1; return found;`;
  for (let round = 0; round < 2; round++) expect((await execute(probe)).values).toEqual({ return: [] });
  expect((await execute(`import fs from 'node:fs';`)).code).toBe('compile_error');
  expect((await execute(`await import('node:' + 'fs');`)).code).toBe('code_error');
});

it('finishes calls that the code forgot to await', async () => {
  const result = await execute(
    `[1, 2, 3].forEach(async () => { await sleep(1); await tools.run_console_command({ command: 'give Steve egg' }); });`,
  );
  expect(result.changeCount).toBe(3);
});

it('takes code that is written like JavaScript', async () => {
  const result = await execute(`
    const list = []; let best = null; const counts = {};
    function add(n) { list.push(n); counts['n' + n] = n; }
    add(3); best = 3;
    for (let i = 0; i < 5000; i++) output.put('progress', i);
    console.log('a\\0b');
    return [list, best, counts];`);
  expect(result).toMatchObject({ values: { progress: 4999, return: [[3], 3, { n3: 3 }] }, logs: ['a\0b'] });
});

it('does not lose a failure that the code never awaited', async () => {
  const refused = `await tools.run_console_command({ command: 'op Steve' });`;
  expect((await execute(`async function main() { ${refused} }\nmain();`)).code).toBe('code_error');
  expect((await execute(`[1].forEach(async () => { ${refused} });`)).failures).toMatchObject([
    { input: '{"command":"op Steve"}' },
  ]);
});

it.each([
  ['call_limit', 'sleeps', `for (;;) sleep(10000);`],
  ['memory_limit', '64 MB', `const all: unknown[] = []; for (;;) all.push(new Uint8Array(4e6).fill(1));`],
  ['memory_limit', '64 MB', `const all: unknown[] = []; for (;;) all.push({ n: all.length });`],
  ['output_limit', '64 KB', `for (;;) try { console.log('x'.repeat(1000)); } catch {}`],
  ['call_limit', '2000 tool calls', `for (let i = 0; i < 3000; i++) tools.get_prompt_player();`],
  ['code_error', 'stack overflow', `const down = (n: number): number => down(n + 1) + 1; down(0);`],
  ['code_error', 'nothing will ever settle', `await new Promise(() => {});`],
  ['invalid_input', 'nested', `let deep: unknown = 1; for (let i = 0; i < 200; i++) deep = [deep]; return deep;`],
])('ends with %s (%s)', async (code, words, source) => {
  expect(await execute(source)).toMatchObject({ code, detail: expect.stringContaining(words) });
});

it('is ended with its run', async () => {
  stack.model.on(
    'spin',
    turn(
      calls('execute_code', { code: `await tools.run_console_command({ command: 'give Steve stick' }); for (;;);` }),
    ),
  );
  const id = await stack.startRun('spin');
  await expect.poll(() => steve.count('stick')).toBe(1);
  await stack.rest('POST', `/v1/runs/${id}/cancel`);
  const run = await stack.endOf(id);
  expect([run.status, run.steps.at(-1).error.code]).toEqual(['cancelled', 'cancelled']);
});

it('ends code that loops for ever, and the service answers throughout', async () => {
  let result;
  void execute(`for (;;) new Array(1e6).join('ab');`).then((answer) => (result = answer));
  const answers = new Set();
  await expect
    .poll(async () => answers.add((await stack.tool('list_players')).players?.length) && result, {
      timeout: 58_000,
      interval: 500,
    })
    .toMatchObject({ code: 'time_limit', detail: expect.stringContaining('45 s') });
  expect([...answers]).toEqual([1]);
}, 70_000);
