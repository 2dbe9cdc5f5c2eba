import type { Player } from '@lodewright/contracts';
import { normaliseUuid } from '@lodewright/minecraft';
import { join } from 'node:path';
import { z } from 'zod';
import { readTextFile } from './text-file.ts';

/** The first has the freshest names, but only the last thousand. */
const ACCOUNT_FILES = ['usercache.json', 'ops.json', 'whitelist.json', 'banned-players.json'];

const entry = z.object({ uuid: z.string(), name: z.string().min(1) });

async function accountsIn(path: string): Promise<Player[]> {
  try {
    return (JSON.parse((await readTextFile(path)) ?? '[]') as unknown[]).flatMap((value) => {
      const { name, uuid = '' } = entry.safeParse(value).data ?? {};
      const normal = normaliseUuid(uuid);
      return name && normal ? [{ name, uuid: normal }] : [];
    });
  } catch {
    // As for the server, a list that cannot be read names nobody.
    return [];
  }
}

/** Every account that the server's own lists name. */
export async function readAccounts(directory: string): Promise<Player[]> {
  const lists = await Promise.all(ACCOUNT_FILES.map((name) => accountsIn(join(directory, name))));
  const byUuid = new Map<string, Player>();
  for (const player of lists.flat()) if (!byUuid.has(player.uuid)) byUuid.set(player.uuid, player);
  return [...byUuid.values()];
}
