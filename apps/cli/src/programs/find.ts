import { isExecutable } from '@lodewright/config';
import { readdirSync, realpathSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join } from 'node:path';
import { systemEnvironment } from '../supervisor/base-environment.ts';
import { runToEnd } from '../supervisor/run-to-end.ts';
import type { Program, SearchContext, ProgramSpec } from './program.ts';

export const executableIn = (folder: string, name: string): string =>
  join(folder, process.platform === 'win32' ? `${name}.exe` : name);

export const pathFolders = (env: NodeJS.ProcessEnv): string[] =>
  (env.PATH ?? env.Path ?? '').split(delimiter).filter((folder) => isAbsolute(folder));

export function findOnPath(name: string, env: NodeJS.ProcessEnv): string | undefined {
  return pathFolders(env)
    .map((folder) => executableIn(folder, name))
    .find(isExecutable);
}

/** The paths that match a pattern with one `*`, highest version first. */
export function expand(pattern: string): string[] {
  const [, parent, prefix = '', rest = ''] = /^(.*)[/\\]([^/\\]*)\*(.*)$/.exec(pattern) ?? [];
  if (parent === undefined) return [pattern];
  try {
    return readdirSync(parent)
      .filter((entry) => entry.startsWith(prefix))
      .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
      .map((entry) => join(parent, entry, rest));
  } catch {
    return [];
  }
}

/** The program in a folder, or null if it is not there whole. Throws if it does not run. */
export async function probe(
  spec: ProgramSpec,
  folder: string,
  libraries: string[],
  { env: given, signal }: SearchContext,
): Promise<Program | null> {
  if (!isExecutable(executableIn(folder, spec.name))) return null;
  // Its companions are beside the real file, and not always beside a link to it.
  const path = realpathSync(executableIn(folder, spec.name));
  if (!spec.companions.every((name) => isExecutable(executableIn(dirname(path), name)))) return null;
  const env = systemEnvironment(given);
  if (process.platform === 'win32')
    env[env.Path ? 'Path' : 'PATH'] = [...libraries, ...pathFolders(env)].join(delimiter);
  else if (libraries.length > 0) env.LD_LIBRARY_PATH = libraries.join(delimiter);
  const output = await runToEnd({ command: path, args: ['--version'], env }, signal, 20);
  const version = /\d+(\.\d+)*/.exec(output)?.[0].split('.').map(Number);
  if (!version) throw new Error(`${path} does not tell its version`);
  return { path, version, env };
}
