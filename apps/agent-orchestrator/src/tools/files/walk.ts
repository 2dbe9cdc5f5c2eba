import ignore, { type Ignore } from 'ignore';
import { readdir } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import type { PathGuard } from '../../door/workspace/path-guard.ts';
import { readBytes } from './disk.ts';

export interface Entry {
  path: string;
  /** A `closed` one may not be used, and a `link` leads to something that may. Neither is entered. */
  kind: 'file' | 'folder' | 'link' | 'closed';
}

interface Rules {
  folder: string;
  patterns: Ignore;
}

async function rulesIn(folder: string, guard: PathGuard): Promise<Rules[]> {
  const path = join(folder, '.gitignore');
  const bytes = await readBytes(path).catch(() => null);
  return bytes && guard.admits(path)
    ? [{ folder, patterns: ignore({ allowRelativePaths: true }).add(bytes.toString()) }]
    : [];
}

/** As in git, the deepest `.gitignore` that has a say decides. */
function isIgnored(rules: Rules[], { path, kind }: Entry): boolean {
  return rules.reduce((ignored, { folder, patterns }) => {
    const verdict = patterns.test(relative(folder, path).replaceAll(sep, '/') + (kind === 'folder' ? '/' : ''));
    return verdict.ignored || (ignored && !verdict.unignored);
  }, false);
}

/** A folder's entries, level by level, so that a caller who stops early has seen the nearest. */
export async function* walk(
  root: string,
  guard: PathGuard,
  options: { depth: number; gitignore: boolean },
): AsyncGenerator<Entry> {
  const waiting = [{ folder: root, depth: 1, inherited: [] as Rules[] }];
  for (const { folder, depth, inherited } of waiting) {
    const rules = options.gitignore ? [...inherited, ...(await rulesIn(folder, guard))] : [];
    const found = await readdir(folder, { withFileTypes: true }).catch(() => []);
    for (const item of found.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = join(folder, item.name);
      const isOpen = item.isFile() ? !guard.isClosed(item.name, path) : guard.admits(path);
      const kind = item.isFile() ? 'file' : item.isDirectory() ? 'folder' : item.isSymbolicLink() ? 'link' : 'closed';
      const entry: Entry = { path, kind: isOpen ? kind : 'closed' };
      if (isIgnored(rules, entry)) continue;
      yield entry;
      if (entry.kind === 'folder' && depth < options.depth)
        waiting.push({ folder: path, depth: depth + 1, inherited: rules });
    }
  }
}
