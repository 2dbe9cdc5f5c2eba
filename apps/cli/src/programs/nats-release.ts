import { download, unpack } from './download.ts';
import type { Source } from './program.ts';

const VERSION = 'v2.10.29';
const RELEASE_URL = `https://github.com/nats-io/nats-server/releases/download/${VERSION}`;
const GO_NAMES: Record<string, string> = { win32: 'windows', x64: 'amd64', ia32: '386', arm: 'arm7', ppc64: 'ppc64le' };

/** The name of this machine's archive without its ending, and of the folder inside it. */
export const NATS_BUILD = ['nats-server', VERSION, process.platform, process.arch]
  .map((part) => GO_NAMES[part] ?? part)
  .join('-');

export const natsRelease: Source = {
  name: "its makers' release",
  available: () => true,
  async fetch(folder, context) {
    const { env, signal } = context;
    const base = (env.LODEWRIGHT_NATS_RELEASE_URL || RELEASE_URL).replace(/\/$/, '');
    const list = (await download(`${base}/SHA256SUMS`, signal)).toString();
    const sums = new Map([...list.matchAll(/^([0-9a-f]{64}) [ *]?(\S+)/gm)].map(([, sum, file]) => [file, sum]));
    const archive = [`${NATS_BUILD}.tar.gz`, `${NATS_BUILD}.zip`].find((file) => sums.has(file));
    if (!archive) throw new Error(`its checksum list has no ${NATS_BUILD}`);

    await unpack(await download(`${base}/${archive}`, signal, sums.get(archive)), folder, context);
    return { bin: NATS_BUILD, libraries: [] };
  },
};
