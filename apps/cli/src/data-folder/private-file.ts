import { renameSync, writeFileSync } from 'node:fs';

/** Replaces a file in one step, so that no reader sees half of it. Only its owner can read it. */
export function writePrivateFile(path: string, text: string): void {
  const draft = `${path}.${process.pid}`;
  writeFileSync(draft, text, { mode: 0o600, flush: true });
  renameSync(draft, path);
}
