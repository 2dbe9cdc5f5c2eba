import 'reflect-metadata';
import { freeMegabytes, FULL_BELOW_MB, SettingsError } from '@lodewright/config';
import { PLATFORM, type ServiceName, settingsChanged } from '@lodewright/contracts';
import type { DynamicModule, INestApplicationContext, Type } from '@nestjs/common';
import { DiscoveryModule, NestFactory } from '@nestjs/core';
import { setDefaultResultOrder } from 'node:dns';
import type { RequestListener } from 'node:http';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { collectDefaultMetrics, register } from 'prom-client';
import { Bus } from './bus/bus.ts';
import { Handlers } from './bus/handlers.ts';
import { natsOptions } from './bus/nats-options.ts';
import { serve } from './bus/serve.ts';
import { acquireServerLease } from './bus/standby.ts';
import { ensureStores } from './bus/stores.ts';
import { Postgres } from './database/postgres.ts';
import { inBackground, retryForever, StartError } from './failures.ts';
import { HealthServer } from './health.ts';
import { Identity } from './identity.ts';
import { log, nestLogger } from './log.ts';
import { listeningSection, reloadAndReport } from './reload.ts';
import { SettingsStore } from './settings-store.ts';
import { dropStartGarbage } from './start-garbage.ts';
import { startTraces } from './traces.ts';

/** EX_CONFIG of sysexits.h. It tells a supervisor that a restart will not help. */
const EXIT_BAD_SETUP = 78;
const STOP_LIMIT_MS = 20_000;

export interface ServiceOptions {
  name: ServiceName;
  /** Its providers can inject `Bus`, `SettingsStore`, `Identity`, and with a schema `Postgres`. */
  module: Type;
  /** Its Postgres schema, whose migrations are applied before the module starts. */
  schema?: string;
  /** For the gateway: builds an HTTP application, and returns it initialised. */
  http?: (root: DynamicModule) => Promise<{ app: INestApplicationContext; routes: RequestListener; drain(): void }>;
}

function identify(name: ServiceName, settings: SettingsStore): Identity {
  const dataDir = process.env.LODEWRIGHT_DATA_DIR || null;
  if (name !== 'mc-connector') return new Identity(name, null, dataDir, settings.current['has-workspace']);
  const ids = Object.keys(settings.current.servers);
  const serverId = process.env.LODEWRIGHT_SERVER || (ids.length === 1 ? ids[0] : undefined);
  if (serverId && ids.includes(serverId)) return new Identity(name, serverId, dataDir);
  throw new StartError(`Set LODEWRIGHT_SERVER to the server that this connector is for: one of ${ids.join(', ')}.`);
}

function keepStores(bus: Bus, settings: SettingsStore): Promise<void> {
  const ensure = (): Promise<void> =>
    retryForever('use JetStream, which needs --jetstream and 256 MB of storage', () =>
      ensureStores(bus.connection, Object.keys(settings.current.servers)),
    );
  const ensureAgain = (): void => inBackground('use JetStream', ensure());
  settings.onChange(ensureAgain);
  bus.onReconnect(ensureAgain);
  return ensure();
}

async function start({ name, module, schema, http }: ServiceOptions): Promise<() => Promise<void>> {
  const settings = new SettingsStore(process.env);
  const atStart = settings.current;
  const identity = identify(name, settings);
  const nats = natsOptions(process.env, identity);
  const stopTraces = await startTraces(name);
  const health = new HealthServer(!http);
  await health.listen(atStart[listeningSection(identity)], listeningSection(identity));
  health.exportReadiness();
  // A scraper has no token, so the gateway can have a second port for it.
  if (http && ![0, atStart.gateway.port].includes(atStart.health.port)) {
    const forScrapers = new HealthServer(true);
    forScrapers.waitingFor = () => health.waitingFor();
    await forScrapers.listen(atStart.health, 'health');
  }
  if (identity.serverId) register.setDefaultLabels({ service: name, server: identity.serverId });
  if (atStart['reload-on-change']) settings.watch(() => reloadAndReport(settings, identity, atStart));

  const [bus, postgres] = await Promise.all([
    Bus.connect(nats),
    schema ? Postgres.open(process.env.DATABASE_URL, schema, join(import.meta.dirname, 'migrations')) : null,
  ]);
  bus.listen(settingsChanged, PLATFORM, () => reloadAndReport(settings, identity, atStart));
  if (name === 'agent-orchestrator') await keepStores(bus, settings);
  if (identity.serverId) {
    await acquireServerLease(bus, identity.serverId, {
      // A standby is ready, or a rolling update would wait for it for ever.
      onStandby: () => (health.waitingFor = () => (bus.connected ? [] : ['NATS'])),
      onLost() {
        log.warn('Another connector has taken over this server. This one stops.');
        process.exit(1);
      },
    });
  }
  const shared = [settings, identity, bus, ...(postgres ? [postgres] : [])];
  const providers = [Handlers, ...shared.map((useValue) => ({ provide: useValue.constructor, useValue }))];
  class ServiceModule {}
  const root = {
    module: ServiceModule,
    global: true,
    imports: [DiscoveryModule, module],
    providers,
    exports: providers,
  };
  const web = await http?.(root);
  const app =
    web?.app ?? (await NestFactory.createApplicationContext(root, { logger: nestLogger, abortOnError: false }));

  await dropStartGarbage();
  const stopServing = await serve(app.get(Handlers), bus, identity, nats);
  health.routes = web?.routes ?? null;
  health.waitingFor = async () => [
    ...(!bus.connected ? ['NATS'] : (await bus.storesAnswer()) ? [] : ['JetStream']),
    ...(!postgres || (await postgres.answers()) ? [] : ['Postgres']),
    ...(identity.dataDir && freeMegabytes(identity.dataDir) < FULL_BELOW_MB ? ['disk space'] : []),
  ];
  log.info({ server: identity.serverId ?? undefined }, 'Ready');

  return async () => {
    health.waitingFor = () => ['stop'];
    web?.drain();
    if (web) await health.close();
    await stopServing();
    // Nest's shutdown hooks run here, while NATS and Postgres can still be used.
    await app.close();
    await Promise.all([bus.close(), postgres?.pool.end(), stopTraces()]);
  };
}

/** Runs this process as a service until it is told to stop, or its launcher goes away. */
export function startService(options: ServiceOptions): void {
  // Optimising Prisma's WebAssembly costs each service about 65 MB that it never gives back, and query plans are cached.
  setFlagsFromString('--no-wasm-tier-up --no-wasm-dynamic-tiering');
  log.setBindings({ service: options.name });
  register.setDefaultLabels({ service: options.name });
  collectDefaultMetrics({ eventLoopMonitoringPrecision: 100 });
  // "localhost" is often ::1 first, where a Minecraft server or a database may not listen.
  setDefaultResultOrder('ipv4first');

  const die = (error: unknown): never => {
    const badSetup = error instanceof StartError || error instanceof SettingsError;
    if (badSetup) log.fatal(error.message);
    else log.fatal({ err: error }, 'Crashed');
    process.exit(badSetup ? EXIT_BAD_SETUP : 1);
  };
  process.on('uncaughtException', die);

  let stop = (): Promise<void> => Promise.resolve();
  let stopping = false;
  const onStop = (): void => {
    if (stopping) return;
    stopping = true;
    log.info('Stopping');
    setTimeout(() => die(new Error(`Could not stop within ${STOP_LIMIT_MS / 1000} s`)), STOP_LIMIT_MS);
    stop().then(() => process.exit(0), die);
  };
  for (const cause of ['SIGTERM', 'SIGINT', 'disconnect']) process.on(cause, onStop);

  start(options).then((stopStarted) => (stop = stopStarted), die);
}
