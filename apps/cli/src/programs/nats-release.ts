import { createHash } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { systemEnvironment } from '../supervisor/base-environment.ts';
import { runToEnd } from '../supervisor/run-to-end.ts';
import type { Source } from './program.ts';

const VERSION = 'v2.10.29';
const RELEASE_URL = `https://github.com/nats-io/nats-server/releases/download/${VERSION}`;
const GO_NAMES: Record<string, string> = { win32: 'windows', x64: 'amd64', ia32: '386', arm: 'arm7', ppc64: 'ppc64le' };

/** The name of this machine's archive without its ending, and of the folder inside it. */
export const NATS_BUILD = ['nats-server', VERSION, process.platform, process.arch]
  .map((part) => GO_NAMES[part] ?? part)
  .join('-');

async function download(url: string, signal: AbortSignal): Promise<Buffer> {
  try {
    const response = await fetch(url, { signal });
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return Buffer.from(await response.arrayBuffer());
  } catch (error) {
    const { message, cause } = error as Error;
    throw new Error(`could not download ${url} (${cause instanceof Error ? cause.message : message})`, {
      cause: error,
    });
  }
}

export const natsRelease: Source = {
  name: "its makers' release",
  available: () => true,
  async fetch(folder, { env, signal }) {
    const base = (env.LODEWRIGHT_NATS_RELEASE_URL || RELEASE_URL).replace(/\/$/, '');
    const list = (await download(`${base}/SHA256SUMS`, signal)).toString();
    const sums = new Map([...list.matchAll(/^([0-9a-f]{64}) [ *]?(\S+)/gm)].map(([, sum, file]) => [file, sum]));
    const archive = [`${NATS_BUILD}.tar.gz`, `${NATS_BUILD}.zip`].find((file) => sums.has(file));
    if (!archive) throw new Error(`its checksum list has no ${NATS_BUILD}`);

    const bytes = await download(`${base}/${archive}`, signal);
    if (createHash('sha256').update(bytes).digest('hex') !== sums.get(archive)) {
      throw new Error(`${archive} does not match its published checksum, and was thrown away`);
    }
    writeFileSync(join(folder, archive), bytes);
    // The tar of macOS and of Windows also reads zip files. Git's tar, often first on Windows's PATH, does not.
    const command = process.platform === 'win32' ? join(env.SystemRoot ?? 'C:\\Windows', 'System32/tar.exe') : 'tar';
    const args = ['--no-same-owner', '-xf', archive];
    await runToEnd({ command, args, env: systemEnvironment(env), cwd: folder }, signal);
    rmSync(join(folder, archive));
    return { bin: NATS_BUILD, libraries: [] };
  },
};
