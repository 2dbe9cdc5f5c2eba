import { type ChildProcess, spawn, type SpawnOptions, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ROOT } from '../stack.ts';

export const CHART = join(ROOT, 'deploy/helm/lodewright');
/** Where tools/scripts/install-deploy-tools.sh puts its programs, Node 24 among them. */
export const TOOLS = join(process.env.LODEWRIGHT_DEPLOY_TOOLS ?? join(ROOT, '.deploy-tools'), 'bin');

const POSTGRES = '/usr/lib/postgresql';
const postgresFolders = existsSync(POSTGRES) ? readdirSync(POSTGRES).map((major) => join(POSTGRES, major, 'bin')) : [];
export const PATH = [TOOLS, ...postgresFolders.slice(-1), '/usr/sbin', '/usr/bin', '/bin'].join(':');

export interface Started {
  child: ChildProcess;
  output: string;
  stop(signal?: NodeJS.Signals): Promise<void>;
}

/** A temporary folder, and the programs that run in it. They get nothing of this machine's environment. */
export class Workbench {
  readonly folder = mkdtempSync(join(tmpdir(), 'lodewright-deploy-'));
  readonly env: Record<string, string> = { PATH, HOME: this.folder, KUBECONFIG: join(this.folder, 'kubeconfig') };
  private readonly started: Started[] = [];

  constructor() {
    if (!existsSync(TOOLS)) throw new Error(`${TOOLS} is missing. Run: bash tools/scripts/install-deploy-tools.sh`);
    // Postgres does not run as root.
    chmodSync(this.folder, 0o755);
    process.on('exit', () => this.started.forEach((program) => void program.stop()));
  }

  /** Returns what the program printed, and throws that if it fails. */
  run([program = '', ...args]: string[], options: SpawnOptions & { input?: string } = {}): string {
    const { status, stdout, stderr, error } = spawnSync(program, args, {
      ...{ cwd: this.folder, env: this.env, maxBuffer: 1e8, timeout: 120_000, ...options },
      encoding: 'utf8',
    });
    if (status !== 0) throw new Error(`${program} failed: ${error?.message ?? stderr + stdout}`);
    return stdout;
  }

  start(
    [program = '', ...args]: string[],
    options: SpawnOptions = {},
    stopSignal: NodeJS.Signals = 'SIGKILL',
  ): Started {
    const child = spawn(program, args, { cwd: this.folder, env: this.env, ...options });
    const started: Started = {
      child,
      output: '',
      async stop(signal = stopSignal) {
        if (child.kill(signal)) await once(child, 'exit');
      },
    };
    for (const stream of [child.stdout, child.stderr]) stream?.on('data', (text) => (started.output += text));
    this.started.push(started);
    return started;
  }

  /** A key and a certificate, as a TLS Secret holds them. Each authority is made at its first use. */
  certificate(authority: string, names: string[]): Record<string, string> {
    const request = 'openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2'.split(' ');
    const [crt, key] = [`${authority}.crt`, `${authority}.key`];
    if (!existsSync(join(this.folder, crt)))
      this.run([...request, '-subj', `/CN=${authority}`, '-out', crt, '-keyout', key]);
    const extensions = [`subjectAltName=${names.map((name) => `DNS:${name}`).join()}`, 'basicConstraints=CA:FALSE'];
    this.run([
      ...[...request, '-subj', '/CN=leaf', '-CA', crt, '-CAkey', key, '-out', 'tls.crt', '-keyout', 'tls.key'],
      ...extensions.flatMap((extension) => ['-addext', extension]),
    ]);
    const read = (file: string): string => this.run(['cat', file]);
    return { 'ca.crt': read(crt), 'tls.crt': read('tls.crt'), 'tls.key': read('tls.key') };
  }

  async close(): Promise<void> {
    for (const program of this.started.reverse()) await program.stop();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
