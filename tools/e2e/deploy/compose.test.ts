import { cpSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { Containers } from '../src/rig/deploy/containers.ts';
import { Workbench } from '../src/rig/deploy/programs.ts';
import { untilReady } from '../src/rig/deploy/release.ts';
import { ROOT } from '../src/rig/stack.ts';

const bench = new Workbench();
const dotEnv = join(bench.folder, '.env');
const init = () => bench.run(['sh', 'deploy/compose/init.sh']);
const config = (...flags) => JSON.parse(bench.run(['docker-compose', ...flags, 'config', '--format', 'json']));

beforeAll(() => {
  for (const name of ['docker-compose.yml', 'deploy'])
    cpSync(join(ROOT, name), join(bench.folder, name), { recursive: true });
  init();
});
afterAll(() => bench.close());

it('has no default for any password, and keeps those that it has written', () => {
  const written = readFileSync(dotEnv, 'utf8');
  const secrets = [...written.matchAll(/^(\w+)=(\w{48})$/gm)];
  expect(new Set(secrets.map(([, , value]) => value)).size).toBe(9);
  for (const [line, name] of secrets) {
    writeFileSync(join(bench.folder, 'short.env'), written.replace(line, ''));
    expect(() => config('--env-file', 'short.env')).toThrow(`${name} is missing`);
  }
  init();
  expect([readFileSync(dotEnv, 'utf8'), statSync(dotEnv).mode & 0o777]).toEqual([written, 0o600]);
});

it('adds Paper only with its profile, leaves the EULA unaccepted, and publishes only on loopback', () => {
  expect(config().services.paper).toBeUndefined();
  const { services } = config('--profile', 'paper');
  expect(services.paper.environment.EULA).toBe('');
  const published = Object.values(services).flatMap(({ ports = [] }) =>
    ports.map((port) => `${port.host_ip}:${port.target}`),
  );
  expect(published).toEqual(['127.0.0.1:7420', '127.0.0.1:25565']);
  expect(services['mc-connector'].volumes[0]).toMatchObject({
    source: services.paper.volumes[0].source,
    read_only: true,
  });
});

it("gives the orchestrator alone a model's key of any name, and the host's address, and Paper a Java that 26.1 runs on", () => {
  writeFileSync(join(bench.folder, 'models.env'), 'DEEPSEEK_API_KEY=secret\n');
  const { services } = config('--profile', 'paper');
  const holders = Object.keys(services).filter((name) => services[name].environment.DEEPSEEK_API_KEY);
  expect(holders).toEqual(['agent-orchestrator']);
  expect(services['agent-orchestrator'].extra_hosts).toEqual(['host.docker.internal=host-gateway']);
  expect(services.paper.image).toMatch(/:java25$/);
});

it('starts every service with the environment and files that it gives them', async () => {
  const { services, configs } = config();
  const containers = new Containers(bench);
  const started = {};
  for (const name of new Set(['nats', 'postgres', ...Object.keys(services)])) {
    const { build, command, environment: env, volumes = [], configs: files } = services[name];
    const mounts = Object.fromEntries([
      ...volumes.map(({ target }) => [target, {}]),
      ...files.map(({ source, target }) => [
        dirname(target),
        { [basename(target)]: readFileSync(configs[source].file, 'utf8') },
      ]),
    ]);
    started[name] = await containers.start({ image: build?.target ?? name, command: command ?? [], env, mounts });
    containers.name(name, started[name]);
  }
  await Promise.all(
    Object.keys(services)
      .filter((name) => services[name].build)
      .map((name) => untilReady(started[name])),
  );

  const headers = { authorization: `Bearer ${services.gateway.environment.LODEWRIGHT_ADMIN_TOKEN}` };
  const response = await fetch(`http://${started.gateway.address}:7420/v1/servers`, { headers });
  // The connector has answered, and the game has not yet written its folder.
  expect((await response.json()).items).toMatchObject([
    { id: 'default', rcon: { message: expect.stringContaining('server.properties') } },
  ]);
  expect(started.nats.output).not.toContain('Violation');

  containers.checkHealth(started.gateway);
  await started.postgres.stop();
  expect(() => containers.checkHealth(started.gateway)).toThrow('node failed');
  expect(await (await fetch(`http://${started.gateway.address}:7421/metrics`)).text()).toMatch(
    /^lodewright_ready.* 0$/m,
  );
});
