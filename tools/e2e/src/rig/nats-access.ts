import { execFileSync, spawn } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePorts } from './game-server.ts';
import type { Stack } from './stack.ts';
import { until } from './until.ts';

/** How one user of the launcher's own NATS signs in. */
export function natsAccess({ dataDir }: Stack, user: string): { servers: string; user: string; pass: string } {
  const { listen, authorization } = JSON.parse(readFileSync(join(dataDir, 'nats/nats.conf'), 'utf8')) as {
    listen: string;
    authorization: { users: { user: string; password: string }[] };
  };
  return { servers: listen, user, pass: authorization.users.find((known) => known.user === user)?.password ?? '' };
}

/** Another NATS, with no users, from the program that a running one was started from. */
export async function startBareNats(runningPid: number): Promise<{ url: string; stop(): void }> {
  const [program = ''] = execFileSync('ps', ['-o', 'args=', '-p', String(runningPid)], { encoding: 'utf8' }).split(
    ' --',
  );
  const [[port], folder] = [await freePorts(1), mkdtempSync(join(tmpdir(), 'lodewright-nats-'))];
  const child = spawn(program, ['-a', '127.0.0.1', '-p', String(port), '-js', '-sd', folder], { env: {} });
  let output = '';
  child.stderr.on('data', (text) => (output += text));
  child.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  process.on('exit', () => child.kill());
  await until('NATS', () => output.includes('Server is ready'));
  return { url: `nats://127.0.0.1:${port}`, stop: () => void child.kill() };
}
