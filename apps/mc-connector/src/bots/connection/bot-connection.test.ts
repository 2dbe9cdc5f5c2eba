import { expect, it } from 'vitest';
import { versionOfStatus } from '../../server/version/status-version.ts';
import { explainDeparture, retryDelayMs } from './absence.ts';
import { obstacleToJoining, versionToJoin } from './join-plan.ts';

const bot = { enabled: true, username: 'Lodewright', auth: 'offline', version: null };

it.each([
  [{ enabled: false }, {}, 'disabled'],
  [{}, { onlineMode: true }, 'online mode'],
  [{ username: 'My Bot' }, {}, 'not a player name'],
  [{ auth: 'microsoft' }, { hasDataDir: false }, 'LODEWRIGHT_DATA_DIR'],
])('keeps the bot %j out of a server with %j', (settings, facts, cause) => {
  expect(obstacleToJoining({ ...bot, ...settings }, facts)).toEqual({
    message: expect.stringContaining(cause),
    retry: 'never',
  });
});

it('joins as a version with the same protocol, and names one that is too new', () => {
  expect(['1.20.1', '1.21.2', '1.21.11'].map(versionToJoin)).toEqual(['1.20.1', '1.21.3', '1.21.11']);
  expect(versionToJoin('29.1').message).toContain('29.1 is too new');
  expect(versionToJoin('1.19.4').message).toContain('does not support');
});

it.each([
  ['Paper 1.21.2', 768, '1.21.2'],
  ['Maintenance until 20.30', 769, '1.21.4'],
  ['29.1', 9999, '29.1'],
  ['Offline', -1, undefined],
])('takes the version from the status %s', (versionName, protocol, version) => {
  expect(versionOfStatus({ versionName, protocol })).toBe(version);
});

it.each([
  ['{"translate":"multiplayer.disconnect.unverified_username"}', 'online mode'],
  ['You are not whitelisted on this server!', 'whitelist add'],
  ['This server has mods that require Forge to be installed on the client.', 'requires mods'],
  ['{"translate":"disconnect.spam"}', 'for spam'],
  ['connect ECONNREFUSED 127.0.0.1:25565', 'cannot reach'],
  ['Go away, 127.0.0.1', 'could not join'],
])('explains %s in its own words', (reason, cause) => {
  const { message } = explainDeparture(reason, { joined: false, modded: false });
  expect(message).toContain(cause);
  expect(message).not.toContain('127.0.0.1');
});

it("comes back after a moderator's kick, ever more slowly", () => {
  const absence = explainDeparture('Kicked by a mod', { joined: true, modded: false });
  expect([0, 1, 2, 2000].map((failures) => retryDelayMs(absence, failures))).toEqual([1000, 2000, 4000, 60_000]);
});
