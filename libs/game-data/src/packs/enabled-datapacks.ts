import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { z } from 'zod';
import { LIMITS, PackError } from './archive.ts';

const ids = z.array(z.string()).default([]);
const levelDat = z.object({ Data: z.object({ DataPacks: z.object({ Enabled: ids, Disabled: ids }).prefault({}) }) });

/**
 * Those of a world's datapacks that the game uses, in its order. One that level.dat does not list yet is switched on at
 * the next start or reload, after the rest. Throws a PackError.
 */
export async function enabledDatapacks(world: string, names: string[]): Promise<string[]> {
  if (names.length === 0) return names;
  const { Enabled, Disabled } = await listsIn(join(world, 'level.dat'));
  const place = (name: string): number =>
    Enabled.includes(`file/${name}`) ? Enabled.indexOf(`file/${name}`) : Enabled.length;
  return names.filter((name) => !Disabled.includes(`file/${name}`)).sort((a, b) => place(a) - place(b));
}

async function listsIn(path: string): Promise<{ Enabled: string[]; Disabled: string[] }> {
  // It compiles its parsers when it is imported, which a world with no datapacks has no need to wait for.
  const { default: nbt } = await import('prismarine-nbt');
  try {
    const bytes = gunzipSync(await readFile(path), { maxOutputLength: LIMITS.fileBytes });
    return levelDat.parse(nbt.simplify(nbt.parseUncompressed(bytes))).Data.DataPacks;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return { Enabled: [], Disabled: [] };
    throw new PackError('it cannot be read, so every datapack counts as switched on');
  }
}
