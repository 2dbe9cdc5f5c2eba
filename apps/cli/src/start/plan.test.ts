import { SERVICE_NAMES } from '@lodewright/contracts';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { makePlan, type Plan, readStartOptions } from './plan.ts';
import { serviceEnvironment } from './service-environment.ts';

const folder = mkdtempSync(join(tmpdir(), 'lodewright-plan-'));
afterAll(() => rmSync(folder, { recursive: true }));

function planFor(settings: string, env: NodeJS.ProcessEnv = {}): Promise<Plan> {
  const config = join(folder, 'lodewright.yml');
  writeFileSync(config, settings);
  const launcher = { ownVersion: '0', say: () => undefined, signal: new AbortController().signal };
  return makePlan(readStartOptions({ config, dataDir: folder, port: 0 }, env), launcher);
}

it('attaches the server "default" to the practice server when nothing says where it is', async () => {
  const { practice, settings } = await planFor('');
  expect(settings.servers.default).toMatchObject({ directory: practice?.directory, 'trust-offline-names': true });
});

it('finds a saved world from the settings file, and keeps the data folder out of it', async () => {
  const { settings } = await planFor('practice: { world-folder: saves/home }');
  expect(settings.practice['world-folder']).toBe(join(folder, 'saves/home'));
  expect(() => planFor('practice: { world-folder: . }')).toThrow('must not be written');
});

it("keeps the user's distrust of offline names", async () => {
  const { settings } = await planFor('', { LODEWRIGHT_SERVERS__DEFAULT__TRUST_OFFLINE_NAMES: 'false' });
  expect(settings.servers.default?.['trust-offline-names']).toBe(false);
});

it.each([
  'default: { host: 127.0.0.1 }',
  'default: { rcon: { password: x } }',
  'default: { directory: x }',
  'lobby: {}',
])('runs no practice server, and trusts no offline name, with %s', async (servers) => {
  const { practice, settings } = await planFor(`servers: { ${servers} }`);
  expect(practice).toBeNull();
  expect(Object.values(settings.servers).map((server) => server['trust-offline-names'])).toEqual([false]);
});

it('refuses a folder that is no server', () => {
  expect(() => readStartOptions({ serverDir: folder }, {})).toThrow('has no server.properties');
  expect(() => readStartOptions({ serverDir: join(folder, 'absent') }, {})).toThrow('does not exist');
});

it('gives each variable only to the services that need it', async () => {
  const names = ['MY_KEY', 'OTHER_API_KEY', 'LODEWRIGHT_TOKEN', 'LODEWRIGHT_ADMIN_TOKEN', 'SSH_AUTH_SOCK'];
  const given = { ...Object.fromEntries(names.map((name) => [name, 'x'])), LODEWRIGHT_LOG_LEVEL: 'warn' };
  const { env, settings } = await planFor('models: { agent: { api-key-env: MY_KEY } }', given);
  const resources = { dataDir: folder, natsUrl: 'n', databaseUrl: 'd', adminToken: 't' };
  const holders = (name: string): string[] =>
    SERVICE_NAMES.filter((service) => name in serviceEnvironment(service, env, settings, resources));
  expect(names.map(holders)).toEqual([['agent-orchestrator'], ['agent-orchestrator'], [], ['gateway'], []]);
  expect(holders('DATABASE_URL')).toEqual(SERVICE_NAMES.filter((service) => service !== 'mc-connector'));
  expect(holders('LODEWRIGHT_LOG_LEVEL')).toEqual(SERVICE_NAMES);
});
