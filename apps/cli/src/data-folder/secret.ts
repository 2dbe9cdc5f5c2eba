import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { writePrivateFile } from './private-file.ts';

export const newSecret = (): string => randomBytes(32).toString('base64url');

/** The secret in a file, which is generated the first time. */
export function keptSecret(path: string, prefix = ''): string {
  if (!existsSync(path)) writePrivateFile(path, `${prefix}${newSecret()}\n`);
  const secret = readFileSync(path, 'utf8').trim();
  if (new RegExp(`^${prefix}[\\w-]{43}$`).test(secret)) return secret;
  throw new Error(`${path} is damaged. Restore it from a backup, or delete it to have a new one made.`);
}
