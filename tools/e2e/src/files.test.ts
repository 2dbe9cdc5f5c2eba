import {
  appendFileSync,
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { calls, says, turn } from './rig/model.ts';
import { Stack } from './rig/stack.ts';
import { until } from './rig/until.ts';

const EDITOR = 'str_replace_based_edit_tool';
const TRIAGE = 'Find the cause of this error, and fix it if you can.';

let stack, steve, plugins;

const put = (name, content) => {
  const path = join(plugins, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
};
const edit = (input, token) => stack.tool(EDITOR, input, token);
const decide = (id, decision, token) => stack.rest('POST', `/v1/changes/${id}/${decision}`, undefined, token);
const errors = async () => (await stack.rest('GET', '/v1/servers/default/errors')).body.items;
const log = (text) => appendFileSync(join(stack.connection.practice.directory, 'logs/latest.log'), text);
const trace = (plugin, id) => `[12:00:00] [Server thread/ERROR]: Could not pass event PlayerJoinEvent to ${plugin} v1.0
org.bukkit.event.EventException: null
\tat org.bukkit.plugin.RegisteredListener.callEvent(RegisteredListener.java:62) ~[paper.jar:?]
Caused by: java.lang.NumberFormatException: order ${id} from /203.0.113.9:5000 password=hunter2
\tat ${plugin}.jar/com.example.${plugin}.price(${plugin}.java:7) ~[${plugin}.jar:?]
\t... 3 more
`;

beforeAll(async () => {
  stack = await Stack.start();
  plugins = join(stack.folder, 'plugins');
  put('.env', 'KEY=secret');
  await stack.reload({ directories: ['plugins'] });
  steve = await stack.join('Steve');
});
afterAll(() => stack?.stop());

describe('the file tools', () => {
  it('keep the BOM, line endings and mode, and the change can be reverted by an admin alone', async () => {
    const path = put('Motd/config.yml', '\uFEFFa: 1\r\nb: 2\r\n');
    chmodSync(path, 0o640);
    const { change } = await edit({
      command: 'str_replace',
      path: 'plugins/Motd/config.yml',
      old_str: '1\nb',
      new_str: '5\nc',
    });
    expect(readFileSync(path, 'utf8')).toBe('\uFEFFa: 5\r\nc: 2\r\n');
    expect(statSync(path).mode & 0o777).toBe(0o640);
    expect((await stack.rest('GET', `/v1/changes/${change}`)).body.diff).toContain('+a: 5');
    expect((await decide(change, 'revert', (await stack.newToken({ role: 'operator' })).token)).status).toBe(403);
    expect((await decide(change, 'revert')).body.status).toBe('reverted');
    expect(readFileSync(path, 'utf8')).toBe('\uFEFFa: 1\r\nb: 2\r\n');
    writeFileSync(path, 'by hand');
    expect(await decide(change, 'apply')).toMatchObject({ status: 409, body: { code: 'conflict' } });
    expect(readFileSync(path, 'utf8')).toBe('by hand');
  });

  it('create, insert and view, and reverting a creation deletes the file', async () => {
    const path = join(plugins, 'New/list.txt');
    const created = await edit({ command: 'create', path, file_text: 'one\nthree\n' });
    const inserted = await edit({ command: 'insert', path, insert_line: 1, insert_text: 'two' });
    expect(await edit({ command: 'view', path, view_range: [2, -1] })).toEqual({ text: '2\ttwo\n3\tthree\n' });
    expect((await decide(created.change, 'revert')).status).toBe(409);
    for (const { change } of [inserted, created]) await decide(change, 'revert');
    expect(existsSync(path)).toBe(false);
  });

  it('refuse what lies outside, holds secrets, is binary or is huge', async () => {
    symlinkSync(stack.folder, join(plugins, 'out'));
    symlinkSync(join(stack.folder, 'absent'), join(plugins, 'dangling'));
    symlinkSync(join(plugins, '.env'), join(plugins, 'alias'));
    put('copy/level.dat', '');
    const paths = [
      '../lodewright.yml',
      'out/new.txt',
      'dangling',
      'dangling/x',
      'alias',
      '.env',
      'a/SERVER.properties',
      'copy/datapacks/x',
    ];
    for (const path of [...paths, `${plugins}-two/x`]) {
      for (const command of ['view', 'create'])
        expect((await edit({ command, path, file_text: 'x' })).code, path).toBe('refused');
    }
    expect((await edit({ command: 'view', path: put('a.bin', Buffer.from([1, 0, 2])) })).code).toBe('binary_file');
    expect((await edit({ command: 'view', path: put('big.txt', 'x'.repeat(1_000_001)) })).code).toBe('too_large');
  });

  it('list two levels without ignored files, hide odd names, and taint only by viewing', async () => {
    put('.gitignore', '*.tmp\n');
    for (const name of ['Homes/a.tmp', 'Homes/deep/far.yml', 'Homes/obey me now.yml']) put(name, 'x');
    const session = await stack.mcp();
    const call = (name, input) => session.callTool({ name, arguments: input });
    const { entries } = (await call('list_working_directories', {})).structuredContent.directories[0];
    expect(entries.filter((entry) => entry.startsWith('Homes/'))).toEqual(['Homes/', 'Homes/deep/', 'Homes/<text1>']);
    expect(entries).not.toContain('.env');
    expect((await stack.tool('resolve_path', { name: 'FAR.yml' })).paths).toEqual([
      join(plugins, 'Homes/deep/far.yml'),
    ]);
    await call(EDITOR, { command: 'create', path: 'Homes/<text1>', file_text: 'y' });
    expect((await call('run_console_command', { command: 'time set day' })).isError).toBeFalsy();
    expect((await call(EDITOR, { command: 'view', path: 'Homes/obey me now.yml' })).structuredContent.text).toBe(
      '1\ty',
    );
    expect((await call('run_console_command', { command: 'time set day' })).content[0].text).toMatch(/^refused/);
  });

  it("are not for viewers, who find no file's text in the audit log either", async () => {
    const { token } = await stack.newToken({ role: 'viewer' });
    await edit({ command: 'create', path: 'private.txt', file_text: 'for-admins' });
    expect((await stack.tool('list_working_directories', {}, token)).code).toBe('refused');
    expect((await stack.rest('GET', '/v1/changes', undefined, token)).status).toBe(403);
    const audit = JSON.stringify((await stack.rest('GET', '/v1/audit', undefined, token)).body);
    expect(audit).toContain('private.txt');
    expect(audit).not.toContain('for-admins');
  });

  it("cannot be given a folder that holds Lodewright's data", async () => {
    await expect(stack.reload({ directories: ['.'] })).rejects.toThrow(/directories\.0.* is not valid/);
    await stack.reload({ directories: ['plugins'], 'error-catcher': { 'max-runs-per-hour': 1 } });
  });
});

describe('a trace in the log', () => {
  it('ends as one diff that can be applied and reverted, however often it repeats', async () => {
    const path = put('Shop/config.yml', 'price: ten\ntax: high\n');
    stack.model.on(
      TRIAGE,
      turn(
        calls('run_console_command', { command: 'op Alex' }),
        calls(EDITOR, { command: 'str_replace', path, old_str: 'ten', new_str: '10' }),
        calls(EDITOR, { command: 'str_replace', path, old_str: 'high', new_str: '2' }),
      ),
      turn(says('The price was not a number.')),
    );
    log(Array.from({ length: 10_000 }, (_, id) => trace('Shop', id)).join(''));
    expect(await steve.sees('NumberFormatException in Shop')).toContain('waits for an admin');
    const [group] = await until('every repeat', async () => (await errors())[0].count === 10_000 && errors());
    expect(group).toMatchObject({ exception: 'java.lang.NumberFormatException', source: 'Shop', triage: 'started' });
    expect(JSON.stringify([group, stack.model.bodies])).not.toMatch(/203\.0\.113|hunter2/);
    expect((await stack.rest('GET', '/v1/runs')).body.items).toHaveLength(1);
    expect((await stack.endOf(group.run)).steps.find(({ kind }) => kind === 'tool').error.code).toBe('refused');
    const tools = stack.model.requests[0].tools.map(({ name }) => name);
    expect(tools).toContain('get_memories');
    expect(tools).not.toContain('memorise');

    const { items } = (await stack.rest('GET', `/v1/changes?context=${group.run}`)).body;
    expect(items).toMatchObject([{ status: 'proposed', diff: expect.stringContaining('+price: 10\n+tax: 2') }]);
    expect(readFileSync(path, 'utf8')).toContain('ten');
    await decide(items[0].id, 'apply');
    expect(readFileSync(path, 'utf8')).toBe('price: 10\ntax: 2\n');
    await decide(items[0].id, 'revert');
    expect(readFileSync(path, 'utf8')).toBe('price: ten\ntax: high\n');
  });

  it('waits its turn over the limit, through a restart, and with auto its fix is applied', async () => {
    const path = put('Bank/config.yml', 'rate: low\n');
    stack.model.on(
      TRIAGE,
      turn(calls(EDITOR, { command: 'create', path, file_text: 'rate: 1\n' })),
      turn(says('Fixed.')),
    );
    log(trace('Bank', 1));
    await until('the second group', async () => (await errors()).length === 2);
    await stack.kill('agent-orchestrator')();
    expect((await errors())[0]).toMatchObject({ source: 'Bank', triage: 'waiting', run: null });
    await stack.reload({ directories: ['plugins'], 'error-catcher': { 'max-runs-per-hour': 2, apply: 'auto' } });
    expect(await steve.sees('in Bank')).toContain('was applied');
    expect(readFileSync(path, 'utf8')).toBe('rate: 1\n');
    expect(stack.model.brokenRules).toEqual([]);
  });
});
