import { connect } from '@nats-io/transport-node';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { ApiServer } from '../src/rig/deploy/api-server.ts';
import { CHART, Workbench } from '../src/rig/deploy/programs.ts';
import { Release, untilReady } from '../src/rig/deploy/release.ts';
import { freePorts, GameServer } from '../src/rig/game-server.ts';
import { calls, MODEL_KEY, says, StandInModel, turn } from '../src/rig/model.ts';
import { Player } from '../src/rig/player.ts';
import { Console } from '../src/rig/rcon.ts';
import { until } from '../src/rig/until.ts';

const SERVICES = ['gateway', 'agent-orchestrator', 'workspace', 'memory', 'prompt-vote', 'mc-connector-survival'];
const [NATS, POSTGRES] = ['lw-nats', 'lw-postgres'].map(Release.hostOf);
const bench = new Workbench();
let api, game, model, release, values, steve, prometheus, clientTls;
let spans = '';
const collector = createServer(async (request, response) => {
  const batch = await text(request);
  spans += batch;
  response.end('{}');
});

async function rest(method, path, body) {
  const response = await fetch(`http://${release.running['lw-gateway'].address}:7420/v1${path}`, {
    method,
    headers: { authorization: `Bearer ${release.secret('admin-token')}`, 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
  return response.json();
}
const tool = (name, input = {}, server = 'survival') => rest('POST', `/servers/${server}/tools/${name}`, input);
const startRun = async (request) => (await rest('POST', '/servers/survival/runs', request)).id;
const endOf = (id) => until('the run to end', () => rest('GET', `/runs/${id}`).then((run) => run.finishedAt && run));
const serverOf = async (id) => (await rest('GET', '/servers')).items.find((server) => server.id === id);
const metricsOf = async (name) => (await fetch(`http://${release.running[name].address}:7421/metrics`)).text();

async function sql(statement, ssl = { ...clientTls, servername: POSTGRES }) {
  const [host, password] = [release.running['lw-postgres'].address, release.secret('postgres-password')];
  const client = new pg.Client({ host, port: 5432, user: 'lodewright', database: 'lodewright', password, ssl });
  await client.connect();
  return (await client.query(statement).finally(() => client.end())).rows;
}

beforeAll(async () => {
  [api, game, model] = await Promise.all([
    ApiServer.start(bench),
    GameServer.start(['--world', 'flat', '--operators', 'Steve']),
    StandInModel.start(),
    once(collector.listen(0, '127.0.0.1'), 'listening'),
  ]);
  for (const name of ['plugins', 'config']) mkdirSync(join(game.directory, name), { recursive: true });
  release = new Release(bench, api, { survival: game.directory, creative: game.directory });
  const client = bench.certificate('authority', ['client']);
  clientTls = { ca: client['ca.crt'], cert: client['tls.crt'], key: client['tls.key'] };
  release.addSecrets({
    'server-tls': bench.certificate('authority', [NATS, POSTGRES]),
    'client-tls': client,
    stranger: bench.certificate('stranger', [NATS, POSTGRES]),
    'model-keys': { ANTHROPIC_API_KEY: MODEL_KEY },
    claude: { token: 'unused' },
    rcon: { password: Console.details(game.directory).password },
  });
  values = {
    settings: {
      models: { agent: { 'base-url': model.url } },
      agent: { 'max-concurrent-runs': 1 },
      gateway: { 'max-calls-per-server': 4 },
    },
    servers: { survival: { settings: { host: '127.0.0.1', bot: { 'view-distance': 2 } } } },
    traces: { endpoint: `http://127.0.0.1:${collector.address().port}` },
  };
  release.install('lw', 'fleet.yaml', values);
  api.kubectl(['apply', '-f', join(import.meta.dirname, 'game.yaml')]);
  api.kubectl([
    'patch',
    'statefulset',
    'creative',
    '--patch',
    release.data('ConfigMap', 'lw-mc-connector-creative')['patch.yaml'],
  ]);
  release.sync();
  for (const name of ['lw-nats', 'lw-postgres']) await release.start(name);
  const services = [];
  for (const name of [...SERVICES.map((each) => `lw-${each}`), 'creative']) services.push(await release.start(name));
  await Promise.all(services.map(untilReady));

  const targets = services.map(({ address }) => `${address}:7421`);
  const scrape = { job_name: 'lodewright', scrape_interval: '2s', honor_labels: true, static_configs: [{ targets }] };
  writeFileSync(join(bench.folder, 'prometheus.yml'), JSON.stringify({ scrape_configs: [scrape] }));
  prometheus = `127.0.0.1:${await freePorts(1)}`;
  bench.start([
    'prometheus',
    '--config.file=prometheus.yml',
    '--storage.tsdb.path=tsdb',
    `--web.listen-address=${prometheus}`,
  ]);
  steve = await Player.join('Steve', game.port, '1.21.4');
});

afterAll(async () => {
  steve?.bot.end();
  await bench.close();
  await game?.stop();
  model?.stop();
  collector.close();
});

describe('the images', () => {
  it('hold only their own service, and no Bedrock data', () => {
    const list = (...path) => readdirSync(join(release.containers.images, ...path));
    expect(list('memory')).toEqual(['LICENSE', 'dist', 'node_modules', 'package.json']);
    expect(list('memory/node_modules')).toEqual(['jschardet']);
    expect(list('memory/dist')).toEqual(['memory']);
    expect(list('agent-orchestrator/node_modules')).not.toContain('mineflayer');
    expect(list('mc-connector/node_modules')).not.toContain('typescript');
    expect(list('mc-connector/node_modules/minecraft-data/minecraft-data/data/bedrock')).toEqual(['common']);
  });

  it('are enough for the dashboard', async () => {
    const gateway = `http://${release.running['lw-gateway'].address}:7420`;
    const page = await fetch(gateway, { headers: { accept: 'text/html' } });
    const [, script] = /<script[^>]* src="(.*?)"/.exec(await page.text());
    expect((await fetch(new URL(script, page.url))).headers.get('content-type')).toContain('javascript');
  });

  it('are enough for the bot, the planner and the sandbox', async () => {
    await expect.poll(() => serverOf('survival'), { timeout: 50_000 }).toMatchObject({ bot: { state: 'connected' } });
    expect(JSON.stringify((await tool('plan_craft', { item: 'stone_pickaxe' })).result)).toContain('cobblestone');
    expect(JSON.stringify((await tool('execute_code', { code: 'output.put("sum", 40 + 2)' })).result)).toContain(
      '"sum":42',
    );
    const { x, y, z } = (await tool('get_self')).result.position;
    const position = { x: Math.floor(x) + 3, y: Math.floor(y), z: Math.floor(z) };
    expect((await tool('travel_to', { ...position, waitSeconds: 30 })).result).toMatchObject({ status: 'done' });
  });
});

describe('the release', () => {
  it("turns an operator's chat into a diamond, and traces a call across the services", async () => {
    model.on('a diamond', turn(calls('run_console_command', { command: 'give Steve diamond' })), turn(says('Here.')));
    await steve.ask('!agent a diamond', 'Here.');
    await expect.poll(() => steve.count('diamond')).toBe(1);
    for (const name of ['gateway', 'agent-orchestrator', 'mc-connector'])
      await expect.poll(() => spans).toContain(`"${name}"`);
  });

  it('hears the log from a mounted folder, and as a sidecar', async () => {
    for (const id of ['survival', 'creative'])
      expect(await serverOf(id)).toMatchObject({ rcon: { state: 'connected' }, log: { state: 'connected' } });
  });

  it('takes no connection without TLS and a client certificate, and is no superuser of Postgres', async () => {
    expect(await sql('SELECT usesuper FROM pg_user WHERE usename = user')).toEqual([{ usesuper: false }]);
    expect(await sql('SELECT DISTINCT ssl FROM pg_stat_ssl WHERE ssl IS NOT NULL')).toEqual([{ ssl: true }]);
    await expect(sql('SELECT 1', false)).rejects.toThrow('no encryption');
    await expect(sql('SELECT 1', { ca: clientTls.ca, servername: POSTGRES })).rejects.toThrow('client certificate');
    const nats = (tls, pass = release.secret('nats-memory')) =>
      connect({
        servers: release.running['lw-nats'].address,
        user: 'memory',
        pass,
        timeout: 3_000,
        tls: tls && { ...tls, servername: NATS },
      });
    await (await nats(clientTls)).close();
    await expect(nats(clientTls, release.secret('nats-gateway'))).rejects.toThrow('Authorization');
    await expect(nats({ ca: clientTls.ca })).rejects.toThrow();
    await expect.poll(() => release.running['lw-nats'].output).toContain("client didn't provide a certificate");
    await expect(nats(null)).rejects.toThrow('tls');
  });

  it("uses another's NATS and Postgres, unless a certificate has the wrong authority or name", async () => {
    release.containers.name('alias.example.com', release.running['lw-nats']);
    const start = (name, caSecret, natsHost = NATS) => {
      const tls = { enabled: true, caSecret, clientSecret: 'client-tls' };
      const external = {
        existingSecret: 'lw',
        nats: { url: `nats://${natsHost}:4222`, tls },
        postgres: { host: POSTGRES, tls },
      };
      release.install(name, 'least.yaml', external);
      return release.start(`${name}-memory`);
    };
    const [good, untrusted] = [await start('good', 'server-tls'), await start('untrusted', 'stranger')];
    const misnamed = await start('misnamed', 'server-tls', 'alias.example.com');
    await untilReady(good);
    for (const backing of ['NATS', 'Postgres'])
      await expect.poll(() => untrusted.output).toMatch(new RegExp(`${backing}.*certificate`));
    await expect.poll(() => misnamed.output).toMatch(/NATS.*altnames/);
    for (const name of ['good', 'untrusted', 'misnamed']) await release.stop(`${name}-memory`);
  });

  it('gains and loses a server with no restart and no new password', async () => {
    const templates = () =>
      Object.fromEntries(
        release.objects.flatMap(({ metadata, spec }) => (spec ? [[metadata.name, spec.template]] : [])),
      );
    const [before, passwords] = [templates(), release.data('Secret', 'lw')];
    const settings = { host: '127.0.0.1', port: game.port, rcon: { port: game.rconPort }, bot: { enabled: false } };
    const added = { settings, rconSecret: { name: 'rcon', key: 'password' } };
    release.install('lw', 'fleet.yaml', { ...values, servers: { ...values.servers, 'lobby-2': added } });
    expect(templates()).toEqual({ ...before, 'lw-mc-connector-lobby-2': expect.anything() });
    expect(release.data('Secret', 'lw')).toMatchObject(passwords);
    await untilReady(await release.start('lw-mc-connector-lobby-2'));
    await expect.poll(async () => JSON.stringify(await tool('list_players', {}, 'lobby-2'))).toContain('Steve');

    expect(await release.stop('lw-mc-connector-lobby-2')).toBe(0);
    release.install('lw', 'fleet.yaml', values);
    await expect.poll(() => serverOf('lobby-2')).toBeUndefined();
    await expect
      .poll(() => readFileSync(release.running['lw-nats'].locate('/run/nats/nats.conf'), 'utf8'))
      .not.toContain('lobby-2');
  });
});

describe('the workspace', () => {
  const edit = (input) => tool('str_replace_based_edit_tool', input);

  // NATS picks either replica of agent-orchestrator, so eight tries all but surely reach the one without the volumes.
  it('does all the work on files, whichever replica is asked', async () => {
    writeFileSync(join(game.directory, 'plugins/text.schem'), 'not one');
    for (let index = 0; index < 8; index++) {
      const { result } = await edit({ command: 'create', path: 'plugins/new.yml', file_text: `try: ${index}\n` });
      expect(readFileSync(join(game.directory, 'plugins/new.yml'), 'utf8')).toBe(`try: ${index}\n`);
      expect(await rest('POST', `/changes/${result.change}/revert`)).toMatchObject({ status: 'reverted' });
      expect(existsSync(join(game.directory, 'plugins/new.yml'))).toBe(false);
      const built = await tool('build_structure', { origin: { x: 0, y: 0, z: 0 }, file: 'plugins/text.schem' });
      expect(built.detail).toContain('is no schematic');
    }
  });

  it('takes every run of Claude Code', async () => {
    for (let index = 0; index < 8; index++) {
      const id = await startRun({
        prompt: 'tidy',
        ...(index % 2 ? { mode: 'mcp' } : { mode: 'code', directory: 'config' }),
      });
      expect(await endOf(id)).toMatchObject({ error: { code: 'claude_not_installed' } });
      await expect.poll(() => release.running['lw-workspace'].output).toMatch(new RegExp(`"run":"${id}".*Run started`));
    }
  });

  it('holds up no other run while it is down, and its own wait only so long', async () => {
    expect(await release.stop('lw-workspace')).toBe(0);
    expect((await tool('list_working_directories')).detail).toContain('with the workspace is not running');
    const [late, patient] = [
      await startRun({ prompt: 'late', mode: 'mcp' }),
      await startRun({ prompt: 'patient', mode: 'mcp' }),
    ];
    model.on('meanwhile', turn(says('Done.')));
    expect(await endOf(await startRun({ prompt: 'meanwhile' }))).toMatchObject({ status: 'done' });
    expect(await metricsOf('lw-agent-orchestrator')).toMatch(/^lodewright_runs_queued\{server="survival".*\} 2$/m);

    await sql(
      `UPDATE lodewright_orchestrator.runs SET lease_until = lease_until - interval '2 minutes' WHERE id = '${late}'`,
    );
    expect((await endOf(late)).error.message).toContain('none answered for 2 minutes');
    await release.start('lw-workspace');
    expect(await endOf(patient)).toMatchObject({ error: { code: 'claude_not_installed' } });
  });
});

describe('Prometheus', () => {
  const query = async (expression) => {
    const body = new URLSearchParams({ query: expression });
    const { data, error } = await (await fetch(`http://${prometheus}/api/v1/query`, { method: 'POST', body })).json();
    return error ?? data.result.length;
  };

  it('has data for every panel of the dashboard', async () => {
    expect(await tool('run_console_command', { command: 'stop' })).toMatchObject({ code: 'refused' });
    await Promise.all(Array.from({ length: 40 }, () => tool('list_players')));
    const { panels } = JSON.parse(readFileSync(join(CHART, 'files/dashboard.json'), 'utf8'));
    for (const { expr } of panels.flatMap(({ targets }) => targets)) {
      const expression = expr.replaceAll('$server', 'survival').replaceAll('$__rate_interval', '5m');
      await expect.poll(() => query(expression), { message: expr }).toBeGreaterThan(0);
    }
  });

  it('has every metric that an alert names, with the labels that it uses', async () => {
    const { groups } = parse(readFileSync(join(CHART, 'files/alerts.yaml'), 'utf8'));
    for (const { expr } of groups.flatMap(({ rules }) => rules)) {
      const grouped = /by \((.*?)\)/.exec(expr)?.[1].split(', ') ?? [];
      for (const [, metric, matchers] of expr.matchAll(/(\w+)\{(.*?)\}/g)) {
        const labels = [...grouped, ...matchers.match(/\w+(?=[=!])/g)].map((label) => `${label}!=""`);
        expect(await query(`${metric}{${labels}}`), `${metric} with ${labels}`).toBeGreaterThan(0);
      }
    }
  });
});
