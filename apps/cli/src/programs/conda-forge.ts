import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { release } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { systemEnvironment } from '../supervisor/base-environment.ts';
import { runToEnd } from '../supervisor/run-to-end.ts';
import { buildsIn, resolve } from './conda-index.ts';
import { download, unpack } from './download.ts';
import type { SearchContext, Source } from './program.ts';

const CHANNEL_URL = 'https://conda.anaconda.org/conda-forge';
/** Windows on Arm runs the builds for Intel. */
const FOLDERS: Record<string, string | undefined> = {
  ...{ 'linux x64': 'linux-64', 'linux arm64': 'linux-aarch64', 'darwin x64': 'osx-64', 'darwin arm64': 'osx-arm64' },
  ...{ 'win32 x64': 'win-64', 'win32 arm64': 'win-64' },
};
export const PLATFORM_FOLDER = FOLDERS[`${process.platform} ${process.arch}`];

interface PackedFile {
  _path: string;
  prefix_placeholder?: string;
  file_mode?: string;
}

function systemPackages(): Record<string, string> {
  if (process.platform === 'win32') return { __win: release() };
  // Darwin 20 is macOS 11, and 24 is 15. Later ones are higher still.
  if (process.platform === 'darwin') return { __unix: '0', __osx: String(parseInt(release()) - 9) };
  const { glibcVersionRuntime: glibc } = (process.report.getReport() as { header: { glibcVersionRuntime?: string } })
    .header;
  return { __unix: '0', __linux: release(), ...(glibc && { __glibc: glibc }) };
}

async function decompress(bytes: Uint8Array): Promise<Buffer> {
  const decoder = new (await import('zstddec/stream')).ZSTDDecoder();
  await decoder.init();
  return Buffer.concat([...decoder.decodeStreaming([bytes])]);
}

/** A `.conda` is a zip of two compressed tars: the files, and what is known of them. */
async function install(bytes: Buffer, folder: string, context: SearchContext): Promise<PackedFile[]> {
  const zip = await (await import('yauzl')).fromBufferPromise(bytes);
  for await (const entry of zip.eachEntry())
    if (entry.fileName.endsWith('.tar.zst'))
      await unpack(await decompress(await buffer(await zip.openReadStreamPromise(entry))), folder, context);
  const { paths } = JSON.parse(readFileSync(join(folder, 'info/paths.json'), 'utf8')) as { paths: PackedFile[] };
  rmSync(join(folder, 'info'), { recursive: true });
  return paths;
}

/** A program has the long path of its build written into it, such as that of its time zones. Its strings must keep their places. */
async function relocate(
  file: string,
  placeholder: string,
  folder: string,
  { env, signal }: SearchContext,
): Promise<void> {
  const prefix = Buffer.from(folder).toString('latin1');
  if (prefix.length > placeholder.length) throw new Error(`the path ${folder} is too long`);
  const strings = readFileSync(file, 'latin1').split('\0');
  const moved = strings.map((text) => text.replaceAll(placeholder, () => prefix).padEnd(text.length, '\0'));
  writeFileSync(file, moved.join('\0'), 'latin1');
  // On Apple's processors, a program whose signature no longer fits is killed.
  if (process.platform === 'darwin' && process.arch === 'arm64')
    await runToEnd(
      { command: '/usr/bin/codesign', args: ['-s', '-', '-f', file], env: systemEnvironment(env) },
      signal,
    );
}

/** Installs a package and what it needs, each checked against the channel's index. `spec` is such as `postgresql 15.*`. */
export function condaForgePackage(spec: string): Source {
  return {
    name: 'conda-forge',
    available: () => PLATFORM_FOLDER !== undefined,
    async fetch(folder, context) {
      const { env, signal } = context;
      const channel = (env.LODEWRIGHT_CONDA_FORGE_URL || CHANNEL_URL).replace(/\/$/, '');
      const indexes: [string, Buffer][] = [];
      for (const part of [PLATFORM_FOLDER ?? '', 'noarch'])
        indexes.push([part, await decompress(await download(`${channel}/${part}/repodata.json.zst`, signal))]);
      const builds = resolve(
        spec,
        (name) => indexes.flatMap(([part, index]) => buildsIn(index, part, name)),
        systemPackages(),
      );
      indexes.length = 0;

      for (const { path, sha256 } of builds) {
        const files = await install(await download(`${channel}/${path}`, signal, sha256), folder, context);
        for (const { _path: file, prefix_placeholder: placeholder, file_mode: mode } of files)
          if (placeholder && mode === 'binary' && /^bin\/|\.(so[.\d]*|dylib)$/.test(file))
            await relocate(join(folder, file), placeholder, folder, context);
      }
      return {
        bin: process.platform === 'win32' ? 'Library/bin' : 'bin',
        libraries: process.platform === 'win32' ? ['.'] : [],
      };
    },
  };
}
