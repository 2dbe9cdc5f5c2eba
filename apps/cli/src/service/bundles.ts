import { existsSync } from 'node:fs';
import { join } from 'node:path';

/** Every project is bundled into a folder beside this program's own. */
export function bundleOf(project: string): string {
  const path = join(import.meta.dirname, '..', project, 'main.js');
  if (!existsSync(path)) throw new Error(`${path} is missing. Build it with: npm run build`);
  return path;
}

/** The script that a client's settings can name, whatever its working directory. */
export const commandScript = (): string => join(import.meta.dirname, '../../apps/cli/bin/lodewright.js');
