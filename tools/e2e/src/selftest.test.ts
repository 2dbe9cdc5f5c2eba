import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { BOT, positionIn } from './rig/arena.ts';
import { HostedServer } from './rig/hosted-server.ts';
import { Console } from './rig/rcon.ts';

let hosted, stack, relay, game;

async function selftest() {
  const { code, stdout } = await stack.cli('selftest', '--json');
  const { checks, ...rest } = JSON.parse(stdout);
  const named = (status) => checks.filter((result) => result.status === status).map(({ check }) => check);
  return { code, checks, failed: named('failed'), skipped: named('skipped'), ...rest };
}
const botState = async () => [
  positionIn(await game.console(`data get entity ${BOT} Pos`)).map(Math.floor),
  await game.console(`data get entity ${BOT} Inventory`),
];

beforeAll(async () => {
  const settings = ({ directory }) => ({ directory, bot: { enabled: true, 'view-distance': 2 } });
  hosted = await HostedServer.start('1.21.11', { settings });
  ({ stack, relay, game } = hosted);
  await stack.botJoined();
});
afterEach(() => Object.assign(relay, { intercept: (command) => command, answer: () => undefined }));
afterAll(() => hosted?.stop());

it('passes every check, prints a report with no secret, and leaves nothing behind', async () => {
  await game.console(`give ${BOT} cherry_slab 2`);
  const before = await botState();
  const { code, stdout } = await stack.cli('selftest');
  expect([code, stdout.match(/^passed {2}/gm)?.length], stdout).toEqual([0, 11]);
  expect(stdout).toContain('Minecraft 1.21.11 (vanilla), with its folder');
  for (const secret of [Console.details(game.directory).password, stack.connection.token, game.directory, '127.0.0.1'])
    expect(stdout).not.toContain(secret);

  expect(await botState()).toEqual(before);
  expect(await game.console('forceload query')).toContain('No force loaded');
  expect((await stack.tool('edit_status')).edits).toEqual([]);
  expect((await stack.tool('job_status')).code).toBe('not_found');
  await game.console('forceload add 12000000 -12000000 12000070 -11999930');
  const sky = '12000000 226 -12000000 12000070 237 -11999930';
  await game.console('gamerule max_block_modifications 100000');
  expect(await game.console(`fill ${sky} air`)).toBe('No blocks were filled');
  await game.console('forceload remove all');
  const { token } = await stack.newToken({ role: 'operator' });
  expect((await stack.rest('POST', '/v1/servers/default/selftest', undefined, token)).status).toBe(403);
});

/** Runs `command` on the game's console as soon as the platform sends one that matches. */
const upon = (pattern, command) => async (sent) => (pattern.test(sent) && (await game.console(command(sent))), sent);
const lie = (pattern, reply) => () => (relay.answer = (command) => (pattern.test(command) ? reply : undefined));

const BREAKS = {
  feedback: lie(/^seed$/, 'Graine : [1]'),
  edit: lie(/^fill .*_wool/, 'Successfully filled 1 block(s)'),
  'block-data': lie(/^data modify block/, 'Modified block data of 1, 2, 3'),
  region: lie(/^save-all/, 'Saved the game'),
  undo: lie(
    /^clone 120000\d\d \d+ -119999[45]\d .* 120000[45]\d 234 -119999[78]\d strict/,
    'Successfully cloned 2 block(s)',
  ),
  log: lie(/^say /, ''),
  // A wall that the bot cannot pass, with the glass and the table on its own side of it.
  walk: () =>
    (relay.intercept = upon(
      /^tp .* 12000049 /,
      () => 'fill 12000055 233 -11999983 12000059 235 -11999979 bedrock keep',
    )),
  dig: () => (relay.intercept = (sent) => sent.replace(/ glass$/, ' bedrock')),
  craft: lie(/^give .*cherry_planks/, 'Gave 3 [Cherry Planks] to Lodewright'),
};

it.each(Object.keys(BREAKS))('fails when %s is broken', async (check) => {
  const before = await botState();
  BREAKS[check]();
  const { code, ok, failed, report } = await selftest();
  expect({ code, ok, first: failed[0] }, report).toEqual({ code: 1, ok: false, first: check });
  expect(report).toContain(`failed: ${check}: `);
  expect(failed).not.toContain('clean-up');
  expect(await botState()).toEqual(before);
});

it('skips what the bot cannot do outside the world border', async () => {
  lie(/^worldborder get/, 'The world border is currently 10000 block(s) wide')();
  expect(await selftest()).toMatchObject({ code: 0, skipped: ['walk', 'dig', 'craft'] });
});

it('fails when the bot cannot join', async () => {
  await game.console('whitelist on');
  await game.console(`kick ${BOT}`);
  await expect.poll(async () => (await stack.link('bot')).state).not.toBe('connected');
  expect(await selftest()).toMatchObject({ code: 1, failed: ['join'], skipped: ['walk', 'dig', 'craft'] });
});
