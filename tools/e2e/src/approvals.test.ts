import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { calls, says, turn } from './rig/model.ts';
import { Replica } from './rig/replica.ts';
import { Stack } from './rig/stack.ts';
import { until } from './rig/until.ts';

let stack, replica, steve, alex, operator, viewer;

const at = (x, y, z) => ({ x, y, z });
const command = (text) => stack.tool('run_console_command', { command: text }, operator);
const list = async (query, token) => (await stack.rest('GET', `/v1/approvals?${query}`, undefined, token)).body.items;
const held = () => until('a held call', async () => (await list('status=pending'))[0]);
const answer = ({ id }, verb, token) => stack.rest('POST', `/v1/approvals/${id}/${verb}`, undefined, token);
const audited = async () => (await stack.rest('GET', '/v1/audit?limit=1')).body.items[0];
const isBlock = async (place, block) => /passed/.test(await stack.console(`execute if block ${place} ${block}`));

/** The commands behind Approve and Deny, in Steve's message with this text. */
const buttons = (text) =>
  until(`buttons for "${text}"`, () => {
    const json = steve.components.findLast((message) => message.includes(text) && message.includes('[Deny]'));
    return json && [...new Set(json.match(/\/trigger lw_yes set \d+/g))];
  });

beforeAll(async () => {
  stack = await Stack.start({
    approvals: { operator: { commands: ['clear', 'time set'], 'edits-over-blocks': 100, 'file-changes': true } },
    'prompt-vote': { enabled: true, 'interval-seconds': 3_600, 'start-after-finish-seconds': -1, 'vote-seconds': 4 },
  });
  [replica, steve, alex] = await Promise.all([
    Replica.start(stack, 'agent-orchestrator'),
    stack.join('Steve'),
    stack.join('Alex'),
  ]);
  operator = (await stack.newToken({ name: 'moderator', role: 'operator' })).token;
  viewer = (await stack.newToken({ role: 'viewer' })).token;
  await stack.botJoined();
});
afterAll(async () => {
  await replica?.stop();
  await stack?.stop();
});

it("holds a vote winner's wrapped command until an operator's own button approves it, for that one call", async () => {
  await stack.tool('memorise', { name: 'town', location: { from: at(20, -64, 20), to: at(30, 0, 30) } });
  await stack.console('give Steve dirt 5');
  await expect.poll(() => steve.count('dirt')).toBe(5);
  const take = calls('run_console_command', { command: 'execute as Steve run minecraft:clear @s dirt 1' });
  const inTown = calls('fill_blocks', { from: at(22, -60, 22), to: at(23, -60, 23), block: 'stone', force: true });
  const wide = calls('fill_blocks', { from: at(-200, -60, 0), to: at(-100, -60, 99), block: 'stone' });
  const setInTown = calls('run_console_command', { command: 'setblock 22 -60 22 stone', force: true });
  const older = await stack.tool('fill_blocks', { from: at(5, -55, 5), to: at(5, -55, 5), block: 'stone' });
  const own = calls('run_console_command', { command: 'setblock 9 -55 9 stone' });
  const undos = [own, calls('undo', {}), calls('undo', { editId: older.id })];
  stack.model.on('take his dirt', turn(take, take, inTown, wide, setInTown, ...undos), turn(says('Done.')));
  await stack.rest('POST', '/v1/servers/default/vote/start');
  await alex.ask('/msg Lodewright !prompt take his dirt', 'Your entry is');
  await steve.ask('/msg Lodewright !prompt nothing', 'Your entry is');
  const { number } = await until('the ballot', async () =>
    (await stack.rest('GET', '/v1/servers/default/vote')).body.round.entries.find(
      (entry) => entry.number && entry.player.name === 'Alex',
    ),
  );
  for (const player of [steve, alex]) player.bot.chat(`!vote ${number}`);

  const first = await held();
  expect(first).toMatchObject({ what: take.input.command, rule: 'commands', principal: { role: 'vote-winner' } });
  const [yes] = await buttons(take.input.command);
  await alex.ask(yes, 'cannot trigger');
  expect(alex.lines.join()).not.toContain('[Approve]');
  expect(steve.count('dirt')).toBe(5);
  steve.components.length = 0;
  await steve.ask(yes, 'Steve approved it');
  await expect.poll(() => steve.count('dirt')).toBe(4);

  const [, no] = await buttons(take.input.command);
  await steve.ask(yes, 'Triggered');
  await expect.poll(() => stack.console('scoreboard players get Steve lw_yes')).toContain('has 0');
  await steve.ask(no, 'Steve denied it');
  await steve.ask((await buttons('10,100 blocks'))[1], 'Steve denied it. fill_blocks');

  const run = await stack.endOf(first.context);
  expect(steve.count('dirt')).toBe(4);
  expect(run.steps.filter(({ kind }) => kind === 'tool').map(({ error }) => error?.message)).toEqual([
    undefined,
    expect.stringContaining('an operator denied it'),
    expect.stringContaining("somebody else's remembered area (town)"),
    expect.stringContaining('an operator denied it'),
    expect.stringContaining("somebody else's remembered area (town)"),
    undefined,
    undefined,
    expect.stringContaining("not this run's own"),
  ]);
  const { items } = (await stack.rest('GET', `/v1/audit?context=${run.id}&tool=run_console_command`)).body;
  expect(items.filter(({ approval }) => approval)).toMatchObject([
    { outcome: 'refused', approval: { status: 'denied', decidedBy: { name: 'Steve' } } },
    { outcome: 'ok', approval: { id: first.id, status: 'approved', decidedBy: { name: 'Steve' } } },
  ]);
  await expect.poll(() => stack.console('scoreboard objectives list')).not.toContain('lw_yes');
});

it('takes one answer over REST, from those who may give it, also for sandboxed code', async () => {
  const code = `await tools.run_console_command({ command: 'execute at Steve run fill 0 -50 0 10 -50 10 glass' });`;
  const script = stack.tool('execute_code', { code }, operator);
  const approval = await held();
  expect(approval).toMatchObject({ rule: 'edits-over-blocks', reason: 'It sets 121 blocks.' });
  const elsewhere = (await stack.newToken({ role: 'admin', servers: ['other'] })).token;
  expect(await list('', elsewhere)).toEqual([]);
  expect((await answer(approval, 'approve', elsewhere)).status).toBe(404);
  expect((await answer(approval, 'approve', viewer)).status).toBe(403);
  expect(await isBlock('5 -50 5', 'glass')).toBe(false);

  const answers = await Promise.all([1, 2, 3, 4].map(() => answer(approval, 'approve')));
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 409, 409, 409]);
  expect(await script).toMatchObject({ changeCount: 1 });
  expect(await isBlock('5 -50 5', 'glass')).toBe(true);
  expect(await stack.tool('undo', {}, operator)).toMatchObject({ status: 'done' });
});

it('asks nobody about what is not listed, or would be refused anyway', async () => {
  const before = await list('');
  expect(await command('time query daytime')).toMatchObject({ status: 'succeeded' });
  expect(await command('fill 0 -48 0 9 -48 9 glass')).toMatchObject({ status: 'succeeded' });
  expect(await command('fill 0 -48 0 19 -48 19 command_block')).toMatchObject({ code: 'refused' });
  expect(await stack.tool('run_console_command', { command: 'time set day' })).toMatchObject({ status: 'succeeded' });
  expect(await list('')).toEqual(before);
});

it('withdraws the call of a run that is cancelled', async () => {
  stack.model.on('tidy up', turn(calls('run_console_command', { command: 'clear Steve' })));
  await stack.rest('POST', '/v1/servers/default/runs', { prompt: 'tidy up' }, operator);
  const approval = await held();
  await stack.rest('POST', `/v1/runs/${approval.context}/cancel`);
  await steve.sees('It was withdrawn');
  expect((await answer(approval, 'approve')).body).toMatchObject({ code: 'conflict' });
  expect(steve.count('dirt')).toBe(4);
});

it('holds a change to a file, and shows its text plainly to operators and not to viewers', async () => {
  const folder = join(stack.folder, 'plugins');
  mkdirSync(folder);
  await stack.reload({ directories: [folder] });
  const path = join(folder, 'motd.yml');
  const input = { command: 'create', path, file_text: '<red>§kSECRET\n[Approve]' };
  const change = stack.tool('str_replace_based_edit_tool', input, operator);
  const approval = await held();
  await steve.sees('<red>\\u00a7kSECRET\\n[Approve]');
  expect(JSON.stringify(await list('', viewer))).not.toContain('SECRET');
  expect(existsSync(path)).toBe(false);
  await answer(approval, 'approve');
  await change;
  expect(readFileSync(path, 'utf8')).toBe(input.file_text);
});

it('holds a run of Claude Code on files before it starts', async () => {
  // The run is denied, so the program is only looked for.
  await stack.reload({ directories: [join(stack.folder, 'plugins')], 'claude-code': { executable: process.execPath } });
  await stack.rest(
    'POST',
    '/v1/servers/default/runs',
    { prompt: 'fix the motd', mode: 'code', directory: 'plugins' },
    operator,
  );
  const approval = await held();
  expect(approval).toMatchObject({ tool: 'claude_code', what: expect.stringContaining('fix the motd') });
  await answer(approval, 'deny');
  expect(await stack.endOf(approval.context)).toMatchObject({ status: 'failed', error: { code: 'refused' } });
  expect(await audited()).toMatchObject({ tool: 'claude_code', approval: { decidedBy: { name: 'admin' } } });
});

it("denies a call that nobody answers, also behind a server's alias", async () => {
  const { directory } = stack.connection.practice;
  writeFileSync(join(directory, 'commands.yml'), 'aliases:\n  wipe:\n    - clear $1\n');
  await stack.reload({ approvals: { 'wait-seconds': 1 }, 'run-console-command': { 'allowed-commands': ['*'] } });
  expect(await command('wipe Steve')).toMatchObject({
    code: 'refused',
    detail: expect.stringContaining('nobody answered'),
  });
  expect(await audited()).toMatchObject({ outcome: 'refused', approval: { status: 'expired', decidedBy: null } });
  await steve.sees('Nobody answered, so it is denied');
  expect((await answer((await list('status=expired'))[0], 'approve')).status).toBe(409);
});
