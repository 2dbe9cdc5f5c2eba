import { zipSync } from 'fflate';
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { PLATFORM_FOLDER } from './conda-forge.ts';
import { findOnPath } from './find.ts';
import { NATS_BUILD } from './nats-release.ts';
import { obtain } from './obtain.ts';
import type { SearchContext } from './program.ts';
import { natsSpec, postgresSpec } from './specs.ts';

let folder: string;
let release: Server;
let published: Map<string, Buffer | string>;
let context: SearchContext;

function install(path: string, script: string): string {
  const file = join(folder, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return file;
}

function installPostgres(bin: string, version: string): string {
  for (const companion of ['initdb', 'pg_ctl']) install(`${bin}/${companion}`, '');
  return install(`${bin}/postgres`, `echo "postgres (PostgreSQL) ${version}"`);
}

function publishRelease(checksum?: string): void {
  install(`build/${NATS_BUILD}/nats-server`, 'echo "nats-server: v2.10.29"');
  const archive = execFileSync('tar', ['-czf', '-', '-C', join(folder, 'build'), NATS_BUILD]);
  const sum = checksum ?? createHash('sha256').update(archive).digest('hex');
  published.set(`/${NATS_BUILD}.tar.gz`, archive);
  published.set('/SHA256SUMS', `${'1'.repeat(64)}  another.zip\n${sum}  ${NATS_BUILD}.tar.gz\n`);
}

const BUILT_IN = '/build'.padEnd(255, '_placehold');

/** Zstandard, as blocks that are stored and not compressed. */
function zstd(bytes) {
  const block = Buffer.alloc(3);
  block.writeUIntLE((bytes.length << 3) | 1, 0, 3);
  return Buffer.concat([Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x50]), block, bytes]);
}

function publishPackages() {
  installPostgres('postgresql/bin', '15.8');
  writeFileSync(join(folder, 'postgresql/bin/initdb'), `${BUILT_IN}/share/zoneinfo\0next`);
  install('tzdata/share/zoneinfo/UTC', '');
  const moved = [{ _path: 'bin/initdb', prefix_placeholder: BUILT_IN, file_mode: 'binary' }];
  for (const [part, name, version, depends, paths] of [
    [PLATFORM_FOLDER, 'postgresql', '15.8', ['tzdata'], moved],
    ['noarch', 'tzdata', '2026a', [], []],
  ]) {
    writeFileSync(install(`${name}/info/paths.json`, ''), JSON.stringify({ paths }));
    const archive = Buffer.from(
      zipSync({ 'pkg.tar.zst': zstd(execFileSync('tar', ['-cf', '-', '-C', join(folder, name), '.'])) }),
    );
    const [file, sha256] = [`${name}-${version}-0.conda`, createHash('sha256').update(archive).digest('hex')];
    const index = { 'packages.conda': { [file]: { name, version, build: '0', depends, sha256 } } };
    published
      .set(`/${part}/${file}`, archive)
      .set(`/${part}/repodata.json.zst`, zstd(Buffer.from(JSON.stringify(index))));
  }
}

describe.skipIf(process.platform === 'win32')('obtaining a program', () => {
  beforeEach(async () => {
    folder = realpathSync(mkdtempSync(join(tmpdir(), 'lodewright-programs-')));
    published = new Map();
    release = createServer(({ url = '' }, response) =>
      response.writeHead(published.has(url) ? 200 : 404).end(published.get(url)),
    );
    await once(release.listen(0, '127.0.0.1'), 'listening');
    // This PATH has no package manager, so nothing but the stand-in can be reached.
    const PATH = join(folder, 'bin');
    mkdirSync(PATH);
    for (const tool of ['tar', 'gzip']) symlinkSync(findOnPath(tool, process.env) ?? tool, join(PATH, tool));
    const url = `http://127.0.0.1:${(release.address() as AddressInfo).port}`;
    context = {
      env: { PATH, LODEWRIGHT_NATS_RELEASE_URL: url, LODEWRIGHT_CONDA_FORGE_URL: url },
      cacheDir: join(folder, 'cache'),
      usualFolders: false,
      say: () => undefined,
      signal: new AbortController().signal,
    };
  });

  afterEach(() => {
    release.close();
    rmSync(folder, { recursive: true });
  });

  it('takes the one on PATH', async () => {
    const path = install('bin/nats-server', 'echo "nats-server: v2.9.10"');
    expect(await obtain(natsSpec(), context)).toMatchObject({ path, version: [2, 9, 10] });
  });

  it('takes the newest Postgres for a new database, and the matching one for an old database', async () => {
    const [, old, newest] = ['9', '15', '17'].map((major) => installPostgres(`usual/${major}/bin`, `${major}.1`));
    const [folders, usual] = [[join(folder, 'usual/*/bin')], { ...context, usualFolders: true }];
    expect((await obtain({ ...postgresSpec(null), folders }, usual)).path).toBe(newest);
    expect((await obtain({ ...postgresSpec({ major: 15, folder }), folders }, usual)).path).toBe(old);
  });

  it('explains why a Postgres of another version will not do', async () => {
    installPostgres('bin', '17.2');
    await expect(obtain(postgresSpec({ major: 15, folder }), context)).rejects.toThrow(
      /made by Postgres 15.*is version 17\.2.*Install it with: .*15/s,
    );
  });

  it("passes over one that is too old, fetches the makers' release, and then finds it in the cache", async () => {
    install('bin/nats-server', 'echo "nats-server: v2.2.0"');
    publishRelease();
    const fetched = await obtain(natsSpec(), context);
    expect(fetched.version).toEqual([2, 10, 29]);
    published.clear();
    expect(await obtain(natsSpec(), context)).toEqual(fetched);
  });

  it('refuses a release with the wrong checksum, and keeps none of it', async () => {
    publishRelease('0'.repeat(64));
    await expect(obtain(natsSpec(), context)).rejects.toThrow('does not match its published checksum');
    expect(readdirSync(context.cacheDir)).toEqual([]);
  });

  it('ignores a fetch that was cut short, and says how to install the program', async () => {
    install(`cache/nats-server-abc/${NATS_BUILD}/nats-server`, 'echo "nats-server: v2.10.29"');
    await expect(obtain(natsSpec(), context)).rejects.toThrow(
      /HTTP 404.*Install it with: .* nats-server\nOr set NATS_URL/s,
    );
  });

  it("falls back from apt to conda-forge's packages, and moves them into the cache", async () => {
    for (const tool of ['apt-get', 'apt-cache', 'dpkg-deb']) install(`bin/${tool}`, 'exit 100');
    publishPackages();
    const { path } = await obtain(postgresSpec({ major: 15, folder }), context);
    const zones = join(path, '../../share/zoneinfo');
    expect(readFileSync(join(path, '../initdb'), 'latin1')).toBe(zones.padEnd(BUILT_IN.length + 15, '\0') + '\0next');
    expect(readdirSync(zones)).toEqual(['UTC']);
  });

  it('goes on after a dropped connection', async () => {
    publishPackages();
    release.once('connection', (socket) => socket.destroy());
    expect((await obtain(postgresSpec(null), context)).path).toContain(context.cacheDir);
  });

  it('refuses a package that is not the one in the index', async () => {
    publishPackages();
    published.set('/noarch/tzdata-2026a-0.conda', 'something else');
    await expect(obtain(postgresSpec(null), context)).rejects.toThrow('does not match its published checksum');
    expect(readdirSync(context.cacheDir)).toEqual([]);
  });
});
