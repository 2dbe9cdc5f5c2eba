import { compareVersions } from '@lodewright/minecraft';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { z } from 'zod';

const MAX_LEVEL_BYTES = 64 * 1024 * 1024;
const levelDat = z.object({ Data: z.object({ Version: z.object({ Name: z.string().regex(/^[\w .-]{1,40}$/) }) }) });

/** The version that last saved a world. Undefined if there is no world yet. */
export async function worldVersion(world: string): Promise<string | undefined> {
  const path = join(world, 'level.dat');
  if (![path, `${path}_old`, join(world, 'region'), join(world, 'dimensions')].some(existsSync)) return undefined;
  // It compiles its parsers when it is imported, which other starts have no need to wait for.
  const { default: nbt } = await import('prismarine-nbt');
  try {
    const bytes = gunzipSync(readFileSync(path), { maxOutputLength: MAX_LEVEL_BYTES });
    return levelDat.parse(nbt.simplify(nbt.parseUncompressed(bytes))).Data.Version.Name;
  } catch (cause) {
    throw new Error(
      `${path} is missing or damaged, so the world's version is unknown. Put level.dat_old or a backup in its place, or move ${world} away to start a new world.`,
      { cause },
    );
  }
}

/** A newer game converts a world for good, and an older one damages it. */
export function checkVersionChange(world: string, saved: string, wanted: string, mayUpgrade: boolean): void {
  if (saved === wanted) return;
  const facts = `The world in ${world} was saved by Minecraft ${saved}`;
  const others = 'Leave --game-version out, or give another --data-dir for a new world.';
  // A snapshot's name, such as 24w14a, does not tell where it stands among the releases.
  if (!/^\d+\.\d/.test(saved))
    throw new Error(
      `${facts}, a snapshot. Open it once in a release, or run its server yourself and give --server-dir.`,
    );
  if (compareVersions(wanted, saved) < 0) throw new Error(`${facts}, and ${wanted} would damage it. ${others}`);
  if (!mayUpgrade)
    throw new Error(
      `${facts}, and ${wanted} would convert it for good. To do that, copy it and add --upgrade-world. Otherwise: ${others}`,
    );
}
