import { parseProperties } from '@lodewright/minecraft';
import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { Settings } from './schema.ts';

/** Whether `path` is `folder` or lies under it. Both must be real paths. */
export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** A path with its links followed, as far as it exists. */
export function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return dirname(path) === path ? path : join(realPathOf(dirname(path)), basename(path));
  }
}

function worldsOf(root: string): string[] {
  const worlds = [join(root, 'world')];
  try {
    worlds.push(
      ...readdirSync(root)
        .map((name) => join(root, name))
        .filter((path) => existsSync(join(path, 'level.dat'))),
    );
    const name = parseProperties(readFileSync(join(root, 'server.properties'), 'utf8')).get('level-name');
    if (name) worlds.push(resolve(root, name));
  } catch {
    // A server that has never started has neither, and mc-connector reports a folder that it cannot read.
  }
  return worlds;
}

/** What is wrong with each entry of `directories`, by its index. Editing ops.json or a datapack would go round the gate. */
export function directoryFaults(settings: Settings, dataDir: string | undefined): [index: number, fault: string][] {
  if (settings.directories.length === 0) return [];
  const roots = Object.values(settings.servers).flatMap(({ directory }) => directory ?? []);
  const closed = [
    ...roots.flatMap((root) => worldsOf(root).map((path) => ({ path, what: 'a world' }))),
    ...roots.map((root) => ({ path: join(root, 'logs'), what: "a server's logs" })),
    ...(dataDir ? [{ path: resolve(dataDir), what: "Lodewright's data" }] : []),
  ].map(({ path, what }) => ({ path: realPathOf(path), what }));
  const fix = 'Name a narrower folder, such as plugins or config';

  const faultOf = (entry: string, index: number): string | undefined => {
    const path = realPathOf(entry);
    if (existsSync(join(path, 'server.properties')) && existsSync(join(path, 'ops.json')))
      return `it is a server's root. ${fix}`;
    if (roots.some((root) => isWithin(path, realPathOf(root)))) return `it contains a server's root. ${fix}`;
    for (const { path: other, what } of closed) {
      if (isWithin(path, other)) return `it contains ${what}. ${fix}`;
      if (isWithin(other, path)) return `it is inside ${what}. Name a folder outside it`;
    }
    if (existsSync(join(path, 'level.dat'))) return `it is a world. ${fix}`;
    const isRepeat = settings.directories.slice(0, index).some((other) => basename(other) === basename(entry));
    return isRepeat
      ? 'an earlier entry has the same last name. Name a link to it that is called something else'
      : undefined;
  };
  return settings.directories.flatMap((entry, index) => {
    const fault = faultOf(entry, index);
    return fault ? [[index, fault] satisfies [number, string]] : [];
  });
}
