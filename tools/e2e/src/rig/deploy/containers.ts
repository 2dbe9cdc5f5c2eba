import { randomInt } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ROOT } from '../stack.ts';
import { until } from '../until.ts';
import { PATH, type Started, TOOLS, type Workbench } from './programs.ts';

/** A folder of this machine, or files by name. */
export type Mount = string | Record<string, string>;

export interface ContainerSpec {
  /** A service's name, `nats` or `postgres`. */
  image: string;
  command: string[];
  env: Record<string, string>;
  mounts: Record<string, Mount>;
}

export interface Container extends Started {
  address: string;
  /** Where a path of the container is on this machine. */
  locate(path: string): string;
  /** Writes its files anew, as the kubelet does after a ConfigMap or Secret has changed. */
  remount(mounts: Record<string, Mount>): void;
}

const DOCKERFILE = readFileSync(join(ROOT, 'deploy/Dockerfile'), 'utf8').replaceAll('\\\n', '');
const IMAGE_ENV = Object.fromEntries(
  [...(/^ENV (.*)/m.exec(DOCKERFILE)?.[1] ?? '').matchAll(/(\w+)=(\S+)/g)].map(([, name = '', value = '']) => [
    name,
    value,
  ]),
);

function commandOf(service: string): string[] {
  const stage = new RegExp(`AS ${service}\\n[^]*?COPY --from=build /images/${service} /app\\n[^]*?^CMD (.*)`, 'm');
  const [, command] = stage.exec(DOCKERFILE) ?? [];
  if (!command) throw new Error(`The Dockerfile has no stage for ${service}`);
  return JSON.parse(command) as string[];
}

/**
 * Runs containers as plain processes, where there is no container engine. It changes three things of what it is
 * given: each mount's path gets a prefix, 0.0.0.0 becomes a loopback address of the container's own, and `name`
 * stands in for DNS. A service runs from the files of its image, in a folder that has no node_modules above it.
 */
export class Containers {
  readonly images: string;
  private readonly network = `127.${randomInt(1, 255)}.${randomInt(1, 255)}`;
  private readonly hosts: Record<string, string> = {};
  private count = 0;

  constructor(private readonly bench: Workbench) {
    this.images = join(bench.folder, 'images');
    bench.run(['node', join(ROOT, 'tools/scripts/assemble-images.mjs'), this.images]);
  }

  name(host: string, { address }: Container): void {
    this.hosts[host] = address;
  }

  /** One that is started again keeps the address of its `host`, so that Prometheus still finds it. */
  async start(spec: ContainerSpec, host = ''): Promise<Container> {
    const root = join(this.bench.folder, String(++this.count));
    const address = this.hosts[host] ?? `${this.network}.${this.count}`;
    const paths = Object.keys(spec.mounts).sort((a, b) => b.length - a.length);
    const mounted = new RegExp(`(?<![\\w/.-])(${paths.join('|') || '(?!)'})(?![\\w-])`, 'g');
    const locate = (text: string): string => text.replace(mounted, `${root}$1`).replaceAll('0.0.0.0', address);
    const remount = (mounts: Record<string, Mount>): void => {
      for (const [path, mount] of Object.entries(mounts)) fill(root + path, mount, locate);
    };
    remount(spec.mounts);
    const isService = !['nats', 'postgres'].includes(spec.image);
    const given = Object.entries({ ...(isService && IMAGE_ENV), ...spec.env });
    const env = Object.fromEntries(given.map(([name, value]) => [name, locate(value)]));
    const command = spec.command.map(locate);
    let started: Started;
    if (isService) started = this.startService(spec.image, { HOME: root, ...env });
    else if (spec.image === 'nats') started = this.bench.start(command, { env: { PATH, ...env } });
    else started = await this.startPostgres(root, address, command, { PATH, ...env });
    return Object.assign(started, { address, locate, remount });
  }

  /** Runs the images' health check against a service, and throws if it fails. */
  checkHealth({ address }: Container): void {
    const command = JSON.parse(/^HEALTHCHECK .*? CMD (.*)/m.exec(DOCKERFILE)?.[1] ?? '[]') as string[];
    this.bench.run(
      command.map((part) => part.replace('127.0.0.1', address)),
      { env: { PATH: TOOLS, ...IMAGE_ENV } },
    );
  }

  private startService(service: string, env: Record<string, string>): Started {
    const [node = '', ...args] = commandOf(service);
    const dns = ['--import', join(ROOT, 'tools/e2e/deploy/dns.mjs')];
    return this.bench.start([node, ...dns, ...args], {
      cwd: join(this.images, service),
      env: { PATH: TOOLS, LOOPBACK_HOSTS: JSON.stringify(this.hosts), ...env },
    });
  }

  /** As the entry point of Docker's own Postgres image does on an empty volume. */
  private async startPostgres(
    root: string,
    address: string,
    args: string[],
    given: Record<string, string>,
  ): Promise<Started> {
    const env: Record<string, string> = { PGDATA: `${root}/var/lib/postgresql/data`, PGHOST: root, ...given };
    const owner = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : {};
    const options = { env, cwd: root, ...owner };
    writeFileSync(join(root, 'password'), env.POSTGRES_PASSWORD ?? '');
    this.bench.run(['chmod', '-R', 'go-rwx', root]);
    if (owner.uid) this.bench.run(['chown', '-R', `${owner.uid}`, root]);
    const signIn = [`--username=${env.POSTGRES_USER}`, '--pwfile=password', '--auth-host=scram-sha-256'];
    this.bench.run(['initdb', '--no-sync', '--locale=C.UTF-8', ...signIn], options);
    const listening = [`--listen_addresses=${address}`, `--unix_socket_directories=${root}`];
    const started = this.bench.start(['postgres', ...listening, ...args], options, 'SIGQUIT');
    await until('Postgres', () => started.child.exitCode !== null || started.output.includes('ready to accept'));
    if (started.child.exitCode !== null) throw new Error(started.output);
    this.bench.run(['sh', '-c', 'for script in docker-entrypoint-initdb.d/*.sh; do . "$script"; done'], options);
    return started;
  }
}

function fill(path: string, mount: Mount, locate: (text: string) => string): void {
  mkdirSync(typeof mount === 'string' ? dirname(path) : path, { recursive: true });
  if (typeof mount === 'string') return existsSync(path) ? undefined : symlinkSync(mount, path);
  for (const [name, given] of Object.entries(mount)) {
    const [file, text] = [join(path, name), /\.(yml|conf)$/.test(name) ? locate(given) : given];
    if (existsSync(file) && readFileSync(file, 'utf8') === text) continue;
    writeFileSync(`${file}.new`, text);
    renameSync(`${file}.new`, file);
  }
}
