import { decodeText } from '@lodewright/config';
import { normaliseUuid } from '@lodewright/minecraft';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { writePrivateFile } from '../data-folder/private-file.ts';

const opsFile = z.array(z.looseObject({ uuid: z.unknown() }));

/** Java's name-based UUID, of version 3. */
function offlineUuid(name: string): string | undefined {
  const hash = createHash('md5').update(`OfflinePlayer:${name}`).digest();
  hash.writeUInt8((hash.readUInt8(6) & 0x0f) | 0x30, 6);
  hash.writeUInt8((hash.readUInt8(8) & 0x3f) | 0x80, 8);
  return normaliseUuid(hash.toString('hex'));
}

/** For offline mode, where the command `op` would list the UUID of the account that has the name, and not the player's. */
export function addOfflineOperators(directory: string, names: string[]): void {
  if (names.length === 0) return;
  const path = join(directory, 'ops.json');
  let listed: z.output<typeof opsFile>;
  try {
    listed = existsSync(path) ? opsFile.parse(JSON.parse(decodeText(readFileSync(path)))) : [];
  } catch (cause) {
    throw new Error(`${path} is not a JSON list of operators. Correct or delete it.`, { cause });
  }
  const added = [...new Set(names)]
    .map((name) => ({ uuid: offlineUuid(name), name, level: 4, bypassesPlayerLimit: false }))
    .filter(({ uuid }) => !listed.some((entry) => entry.uuid === uuid));
  if (added.length > 0) writePrivateFile(path, JSON.stringify([...listed, ...added], null, 2));
}
