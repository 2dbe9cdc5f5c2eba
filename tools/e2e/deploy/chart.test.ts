import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { parse, parseAllDocuments } from 'yaml';
import { ApiServer } from '../src/rig/deploy/api-server.ts';
import { CHART, Workbench } from '../src/rig/deploy/programs.ts';
import { ROOT } from '../src/rig/stack.ts';

const VALUES = join(import.meta.dirname, 'values');
const bench = new Workbench();
let api;

function render(file, ...settings) {
  const flags = ['-n', ApiServer.NAMESPACE, '-f', join(VALUES, file), ...settings.flatMap((each) => ['--set', each])];
  const text = bench.run(['helm', 'template', 'lw', CHART, ...flags]);
  return parseAllDocuments(text).flatMap((document) => document.toJS() ?? []);
}

const workloadsIn = (objects) => objects.filter(({ spec }) => spec?.template);

function podOf({ metadata, spec: { template, volumeClaimTemplates = [] } }) {
  const claims = volumeClaimTemplates.map(({ metadata: { name } }) => ({
    name,
    persistentVolumeClaim: { claimName: name },
  }));
  const spec = { ...template.spec, volumes: [...template.spec.volumes, ...claims] };
  return { apiVersion: 'v1', kind: 'Pod', metadata: { ...template.metadata, name: metadata.name }, spec };
}

/** Whether the policies let one workload reach a port of another, or of an address outside the release. */
function mayConnect(objects, from, to, port) {
  const labelsOf = (name) =>
    workloadsIn(objects).find(({ metadata }) => metadata.name === `lw-${name}`)?.spec.template.metadata.labels;
  const selects = (selector, name) =>
    selector &&
    labelsOf(name) &&
    Object.entries(selector.matchLabels ?? {}).every(([key, value]) => labelsOf(name)[key] === value);
  const allows = (own, direction, side, peer) =>
    objects
      .filter(({ kind, spec }) => kind === 'NetworkPolicy' && selects(spec.podSelector, own))
      .flatMap(({ spec }) => spec[direction] ?? [])
      .filter((rule) => rule.ports.some((each) => each.port === port))
      .some(
        (rule) =>
          rule[side]?.some((each) => (peer === 'internet' ? each.ipBlock : selects(each.podSelector, peer))) ?? true,
      );
  return allows(from, 'egress', 'to', to) && (!labelsOf(to) || allows(to, 'ingress', 'from', from));
}

beforeAll(async () => {
  api = await ApiServer.start(bench);
  api.apply(render('least.yaml').filter(({ kind }) => kind === 'ServiceAccount'));
});
afterAll(() => bench.close());

describe.each(readdirSync(VALUES))('with %s', (file) => {
  it('passes helm lint, and the API server takes every object and every pod', () => {
    bench.run(['helm', 'lint', '--strict', CHART, '-f', join(VALUES, file)]);
    const objects = render(file);
    // The restricted level is enforced on pods, and only warns of the workloads that make them.
    const all = [...objects, ...workloadsIn(objects).map(podOf)];
    expect(api.apply(all, '--dry-run=server').match(/server dry run/g)).toHaveLength(all.length);
  });
});

it("lets a server's connector sign in if any of its bots must", () => {
  const withBot = (auth) =>
    render(
      'external.yaml',
      'servers.lobby-2.settings.bots[0].username=Pebble',
      `servers.lobby-2.settings.bots[0].auth=${auth}`,
    );
  const maySignIn = (auth) => mayConnect(withBot(auth), 'mc-connector-lobby-2', 'internet', 443);
  expect([maySignIn('offline'), maySignIn('microsoft')]).toEqual([false, true]);
});

it('is checked by an API server that refuses an unknown field and a pod that is not restricted', () => {
  const [workload] = workloadsIn(render('least.yaml'));
  const pod = podOf(workload);
  expect(() => api.apply([{ ...pod, spec: { ...pod.spec, hostPid: true } }], '--dry-run=server')).toThrow(
    'unknown field',
  );
  delete pod.spec.containers[0].securityContext.capabilities;
  expect(() => api.apply([pod], '--dry-run=server')).toThrow(/Forbidden.*PodSecurity "restricted/);
});

it.each([
  ['image.repository=', 'Set image.repository'],
  ['settings.agent.max-turn=3', 'max-turn'],
  ['settings.agent.max-turns=501', 'max-turns'],
  ['settings.claude-code.oauth-token=secret', 'oauth-token'],
  ['servers.a.settings.host=a,servers.a.settings.rcon.password=secret', 'password'],
  ['servers.Bad_Id.sidecar.volume=data', 'Bad_Id'],
  ['servers.a.settings.host=a', 'servers.a has no RCON password'],
  ['servers.a.replicas=1', 'Set servers.a.settings.host'],
  ['nats.url=nats://user:secret@nats:4222', '/nats/url'],
  ['nats.tls.enabled=true', 'nats.tls.serverSecret'],
  ['postgres.tls.enabled=true', 'postgres.tls.serverSecret'],
  ['postgres.host=db', 'postgres.passwordSecret'],
  ['ingress.enabled=true', 'Set ingress.host'],
])('refuses %s', (setting, cause) => {
  expect(() => render('least.yaml', setting)).toThrow(cause);
});

it('gives each pod only its own secrets', () => {
  const secretsOf = ({ metadata, spec }) => {
    const [{ env = [], envFrom = [] }] = spec.template.spec.containers;
    const keys = env.flatMap(({ valueFrom }) => valueFrom?.secretKeyRef.key ?? []);
    return [metadata.name, [...keys, ...envFrom.map(({ secretRef }) => secretRef.name)]];
  };
  expect(
    Object.fromEntries(
      render('fleet.yaml')
        .filter(({ kind }) => kind === 'Deployment')
        .map(secretsOf),
    ),
  ).toEqual({
    'lw-gateway': ['nats-gateway', 'postgres-password', 'admin-token'],
    'lw-agent-orchestrator': ['nats-agent-orchestrator', 'postgres-password', 'model-keys'],
    'lw-workspace': ['nats-agent-orchestrator', 'postgres-password', 'token', 'model-keys'],
    'lw-memory': ['nats-memory', 'postgres-password'],
    'lw-prompt-vote': ['nats-prompt-vote', 'postgres-password'],
    'lw-mc-connector-survival': ['nats-mc-connector-survival'],
  });
});

it('has network policies that allow what the services use, and no more', () => {
  const [fleet, external] = [render('fleet.yaml'), render('external.yaml')];
  const reached = (objects, targets) => (from) =>
    targets.filter((target) => mayConnect(objects, from, target.split(':')[0], Number(target.split(':')[1])));
  const own = reached(fleet, [
    'nats:4222',
    'nats:8222',
    'postgres:5432',
    'gateway:7420',
    'game:25575',
    'internet:443',
    'metadata:80',
  ]);
  for (const name of ['gateway', 'memory', 'prompt-vote']) expect(own(name)).toEqual(['nats:4222', 'postgres:5432']);
  for (const name of ['agent-orchestrator', 'workspace'])
    expect(own(name)).toEqual(['nats:4222', 'postgres:5432', 'internet:443']);
  expect(own('mc-connector-survival')).toEqual(['nats:4222', 'game:25575']);

  const others = reached(external, ['nats:4223', 'db:6432', 'model:8000', 'proxy:3128', 'game:25601', 'internet:443']);
  expect(others('agent-orchestrator')).toEqual(['nats:4223', 'db:6432', 'model:8000', 'proxy:3128', 'internet:443']);
  expect(others('mc-connector-lobby-2')).toEqual(['nats:4223', 'game:25601']);
  expect(others('mc-connector-online')).toEqual(['nats:4223', 'internet:443']);
});

it('has the version of the product', () => {
  const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  expect(parse(readFileSync(join(CHART, 'Chart.yaml'), 'utf8')).appVersion).toBe(version);
});

it('has alerts that promtool accepts, and that fire when they should', () => {
  const { spec } = render('fleet.yaml').find(({ kind }) => kind === 'PrometheusRule');
  writeFileSync(join(bench.folder, 'rules.yaml'), JSON.stringify(spec));
  const checked = bench.run(['promtool', 'check', 'rules', 'rules.yaml']);
  const alerts = spec.groups.flatMap(({ rules }) => rules.map(({ alert }) => alert));
  expect(checked).toContain(`${alerts.length} rules found`);

  const file = join(import.meta.dirname, 'alerts.yaml');
  const cases = parse(readFileSync(file, 'utf8')).tests.flatMap((test) => test.alert_rule_test);
  const tested = (fires) => new Set(cases.filter((each) => !!each.exp_alerts === fires).map((each) => each.alertname));
  expect([tested(true), tested(false)]).toEqual([new Set(alerts), new Set(alerts)]);
  expect(bench.run(['promtool', 'test', 'rules', file])).toContain('SUCCESS');
});

it('has workflows that actionlint accepts, and scripts that shellcheck accepts', () => {
  const workflows = readdirSync(join(ROOT, '.github/workflows')).map((name) => `.github/workflows/${name}`);
  expect(bench.run(['actionlint', ...workflows], { cwd: ROOT })).toBe('');
  const scripts = ['deploy', 'tools/scripts'].flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true }).flatMap((name) =>
      name.endsWith('.sh') ? join(folder, name) : [],
    ),
  );
  expect(bench.run(['shellcheck', ...scripts], { cwd: ROOT })).toBe('');
});
