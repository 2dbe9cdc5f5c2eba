import { causeOf } from '@lodewright/config';
import { createHash } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pRetry, { AbortError } from 'p-retry';
import { systemEnvironment } from '../supervisor/base-environment.ts';
import { runToEnd } from '../supervisor/run-to-end.ts';
import type { SearchContext } from './program.ts';

async function read(url: string, signal: AbortSignal): Promise<Buffer> {
  const response = await fetch(url, { signal });
  if (!response.ok) throw new AbortError(`HTTP ${response.status}`);
  return Buffer.from(await response.arrayBuffer());
}

export async function download(url: string, signal: AbortSignal, sha256?: string): Promise<Buffer> {
  let bytes: Buffer;
  try {
    // Postgres is some thirty downloads, and one dropped connection would lose them all.
    bytes = await pRetry(() => read(url, signal), { retries: 2, minTimeout: 250, signal });
  } catch (error) {
    const { message, cause } = error as Error;
    throw new Error(`could not download ${url} (${cause instanceof Error ? causeOf(cause) : message})`, {
      cause: error,
    });
  }
  if (sha256 === undefined || createHash('sha256').update(bytes).digest('hex') === sha256) return bytes;
  throw new Error(`${url.split('/').at(-1)} does not match its published checksum, and was thrown away`);
}

export async function unpack(archive: Uint8Array, folder: string, { env, signal }: SearchContext): Promise<void> {
  writeFileSync(join(folder, 'archive'), archive);
  // The tar of macOS and of Windows also reads zip files. Git's tar, often first on Windows's PATH, does not.
  const command = process.platform === 'win32' ? join(env.SystemRoot ?? 'C:\\Windows', 'System32/tar.exe') : 'tar';
  const args = ['--no-same-owner', '-xf', 'archive'];
  await runToEnd({ command, args, env: systemEnvironment(env), cwd: folder }, signal);
  rmSync(join(folder, 'archive'));
}
