import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { CLAUDE_TOKEN, ClaudeStandIn, inEmptyHome, realClaudeCode } from './rig/claude-code.ts';
import { calls, MODEL_KEY, says } from './rig/model.ts';
import { Stack } from './rig/stack.ts';
import { until } from './rig/until.ts';

let stack, steve, model, real, plugins;

const inFolder = (name) => join(stack.folder, name);
const configure = (settings = {}, others = {}) =>
  stack.reload({
    directories: [plugins],
    'claude-code': { executable: real, ...model.settings, ...settings },
    ...others,
  });
const start = (body) => stack.rest('POST', '/v1/servers/default/runs', { prompt: 'go', mode: 'mcp', ...body });
const run = async (body) => stack.endOf((await start(body)).body.id);

/** A shell script in the place of the program, started with the environment that Lodewright builds. */
function script(body) {
  const path = inFolder('claude.sh');
  writeFileSync(path, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  return path;
}

function isAlive(pid) {
  try {
    return !execFileSync('ps', ['-o', 'stat=', '-p', pid], { encoding: 'utf8' }).startsWith('Z');
  } catch {
    return false;
  }
}

beforeAll(async () => {
  [real, model, stack] = await Promise.all([realClaudeCode(), ClaudeStandIn.start(), Stack.start()]);
  plugins = inFolder('plugins');
  mkdirSync(plugins);
  writeFileSync(inFolder('outside.txt'), 'hush-outside');
  real = inEmptyHome(real, stack.folder);
  await configure();
  steve = await stack.join('Steve');
  await stack.botJoined();
}, 300_000);
afterAll(async () => {
  await stack?.stop();
  model?.stop();
});

describe('the real Claude Code', () => {
  it('gives a player an item in an mcp run, with our tools alone and never the API key', async () => {
    model.will(
      [
        says('On it.'),
        calls('mcp__minecraft__call_tool', { name: 'get_prompt_player' }),
        calls('mcp__minecraft__run_console_command', { command: 'give Steve diamond' }),
      ],
      [says('Here you are.')],
    );
    await steve.ask(`!agent mcp /give me a diamond @${inFolder('outside.txt')} @../mcp.json`, 'Here you are.');
    await expect.poll(() => steve.count('diamond')).toBe(1);
    const ended = await stack.endOf((await stack.rest('GET', '/v1/runs')).body.items[0].id);
    expect(ended).toMatchObject({ status: 'done', mode: 'mcp', usage: { inputTokens: 200, outputTokens: 40 } });
    expect(ended.steps.find(({ kind }) => kind === 'tool').result.player.name).toBe('Steve');
    expect(steve.barTitles).toContain('Turn 1/20: run_console_command');
    const offered = model.requests[0].tools.map(({ name }) => name);
    expect(offered.filter((name) => !name.startsWith('mcp__minecraft__'))).toEqual([]);
    expect(offered).not.toContain('mcp__minecraft__get_prompt_player');
    expect(model.received).toContain('/give me a diamond');
    expect(model.received).not.toMatch(/hush-|mcpServers/);
    const env = readFileSync(inFolder('env.txt'), 'utf8');
    expect(env).toContain(CLAUDE_TOKEN);
    expect(env + model.received).not.toContain(MODEL_KEY);
    expect(env).not.toMatch(/DATABASE_URL|NATS_URL|LODEWRIGHT_/);
  });

  it('edits a file in a code run, and reaches nothing outside the folder and no secret in it', async () => {
    const [config, secret] = [join(plugins, 'config.yml'), join(plugins, '.env')];
    writeFileSync(config, 'motd: old\n');
    writeFileSync(secret, 'KEY=hush-env');
    symlinkSync(inFolder('outside.txt'), join(plugins, 'link.txt'));
    const reads = [config, secret, inFolder('outside.txt'), join(plugins, 'link.txt')];
    model.will(
      [
        says('Looking.'),
        ...reads.map((path) => calls('Read', { file_path: path })),
        ...[plugins, stack.folder, secret].map((path) =>
          calls('Grep', { pattern: 'hush', path, output_mode: 'content' }),
        ),
        calls('Grep', { pattern: 'hush', glob: '.env', output_mode: 'content' }),
      ],
      [
        calls('Edit', { file_path: config, old_string: 'old', new_string: 'new' }),
        ...[inFolder('escaped.txt'), join(plugins, 'server.properties')].map((path) =>
          calls('Write', { file_path: path, content: 'x' }),
        ),
      ],
      [says('The motd is new.')],
    );
    await steve.ask(`!agent code plugins mend it @.env @link.txt @${inFolder('outside.txt')}`, 'The motd is new.');
    await stack.endOf((await stack.rest('GET', '/v1/runs')).body.items[0].id);
    expect(readFileSync(config, 'utf8')).toBe('motd: new\n');
    expect(model.requests[0].tools.map(({ name }) => name).sort()).toEqual(['Edit', 'Glob', 'Grep', 'Read', 'Write']);
    expect(model.received.match(/hush-\w+/g)).toBeNull();
    expect([inFolder('escaped.txt'), join(plugins, 'server.properties')].filter(existsSync)).toEqual([]);
    expect(steve.lines.join()).not.toContain('Looking.');
    const { items } = (await stack.rest('GET', '/v1/changes')).body;
    expect(items).toMatchObject([{ path: config, status: 'applied', diff: expect.stringContaining('+motd: new') }]);
    await stack.rest('POST', `/v1/changes/${items[0].id}/revert`);
    expect(readFileSync(config, 'utf8')).toBe('motd: old\n');
    expect((await start({ mode: 'code', directory: stack.folder })).status).toBe(400);
  });

  it.each([
    ['max_turns', { 'max-turns': 1 }],
    ['claude_not_logged_in', { 'oauth-token': '' }],
    ['claude_not_logged_in', { 'oauth-token': 'expired' }],
    ['claude_not_installed', { executable: './absent' }],
  ])('fails with %s given %j', async (code, settings) => {
    await configure(settings);
    model.will([calls('mcp__minecraft__list_players')], [calls('mcp__minecraft__list_players')]);
    expect((await run()).error.code).toBe(code);
  });

  it('says so when its MCP server is dead', async () => {
    const spoil = `for a; do case "$a" in *mcp.json) sed -i.old 's/Bearer /Bearer x/' "$a";; esac; done`;
    await configure({ executable: script(`${spoil}\nexec '${real}' "$@"`) });
    model.will([says('I have no tools.')]);
    expect((await run()).error.code).toBe('claude_mcp_failed');
  });
});

it("records a code run's edits after agent-orchestrator is killed, and ends the program", async () => {
  const [told, untold, older, pid] = [
    ...['told', 'untold', 'older'].map((name) => join(plugins, name)),
    inFolder('pid'),
  ];
  for (const path of [told, untold, older]) writeFileSync(path, 'before');
  utimesSync(older, 1, 1);
  const content = [{ type: 'tool_use', id: 'a', name: 'Write', input: { file_path: told } }];
  const event = JSON.stringify({ type: 'assistant', message: { id: 'm', model: 'm', content } });
  const edits = `echo after >told; echo after >untold; echo after >older; touch -t 200001010000 told older`;
  await configure({ executable: script(`echo '${event}'\nsleep 1\n${edits}\necho $$ >'${pid}'\nsleep 100`) });
  const { id } = (await start({ mode: 'code', directory: 'plugins' })).body;
  const program = await until('the edits', () => readFileSync(pid, 'utf8').trim());
  await stack.kill('agent-orchestrator')();
  await expect.poll(() => isAlive(program)).toBe(false);
  expect(await stack.endOf(id)).toMatchObject({ status: 'interrupted' });

  await expect.poll(() => readdirSync(join(stack.dataDir, 'runs'))).toEqual([]);
  const { items } = (await stack.rest('GET', `/v1/changes?context=${id}`)).body;
  expect(items.map(({ path }) => path).sort()).toEqual([told, untold]);
  for (const change of items) await stack.rest('POST', `/v1/changes/${change.id}/revert`);
  expect([told, untold].map((path) => readFileSync(path, 'utf8'))).toEqual(['before', 'before']);
});

it.each([
  ['cancelled', 300, (id) => stack.rest('POST', `/v1/runs/${id}/cancel`)],
  ['timeout', 2, () => undefined],
  ['interrupted', 300, () => stack.kill('agent-orchestrator', 'SIGTERM')()],
])("ends the whole process tree and the run's MCP server when it is %s", async (code, seconds, end) => {
  const [pids, config] = [inFolder('pids'), inFolder('seen.json')];
  rmSync(pids, { force: true });
  const copy = `for a; do case "$a" in *mcp.json) cp "$a" '${config}';; esac; done`;
  await configure({
    executable: script(`${copy}\nsleep 100 &\necho $$ $! >'${pids}'\nwait`),
    'timeout-seconds': seconds,
  });
  const { id } = (await start()).body;
  const tree = (await until('the program', () => readFileSync(pids, 'utf8').trim())).split(' ');
  const { url } = JSON.parse(readFileSync(config, 'utf8')).mcpServers.minecraft;
  expect((await fetch(url, { method: 'POST' })).status).toBe(401);
  await end(id);
  expect((await stack.endOf(id)).error.code).toBe(code);
  await expect.poll(() => tree.filter(isAlive)).toEqual([]);
  await expect(fetch(url)).rejects.toThrow();
});

it('installs from a stand-in, one at a time, without colour codes, unless that is turned off', async () => {
  const [program, gate] = [inFolder('installed'), inFolder('gate')];
  const installer = `printf '\\033[32mFetching\\033[0m it\\n'
until [ -e '${gate}' ]; do sleep 0.05; done
printf '#!/bin/sh\\necho 9.9.9\\n' >'${program}'; chmod +x '${program}'`;
  const server = createServer((_request, response) => response.end(installer));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const settings = { executable: program, 'installer-url': `http://127.0.0.1:${server.address().port}/install.sh` };
  try {
    await configure(settings);
    expect(await steve.ask('!admin claudeinstall', 'Fetching')).toBe('Fetching it');
    await steve.ask('!admin claudeinstall', 'already running');
    writeFileSync(gate, '');
    await steve.sees('Claude Code is installed: 9.9.9');
    await configure({ ...settings, 'allow-install': false });
    await steve.ask('!admin claudeinstall', 'turned off');
  } finally {
    server.close();
  }
});
