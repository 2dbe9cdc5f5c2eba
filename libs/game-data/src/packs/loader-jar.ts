import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { entriesOf } from './pack-folder.ts';

/** Where the installers put Forge and NeoForge. NeoForge for 1.20.1 still went by Forge's name and numbers. */
const LOADERS: [folder: string, name: string][] = [
  ['libraries/net/neoforged', 'neoforge'],
  ['libraries/net/neoforged', 'forge'],
  ['libraries/net/minecraftforge', 'forge'],
];

/** The jar with the loader's own tags and recipes, from the server's folder. Old ones linger after an update. */
export async function findLoaderJar(directory: string, gameVersion: string | undefined): Promise<string | undefined> {
  for (const [folder, name] of LOADERS) {
    const found = (await entriesOf(join(directory, folder, name)))
      .map((entry) => entry.name)
      .filter((build) => !gameVersion || build.startsWith(prefixFor(name, gameVersion)))
      .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
      .map((build) => join(folder, name, build, `${name}-${build}-universal.jar`))
      .find((jar) => existsSync(join(directory, jar)));
    if (found) return found;
  }
  return undefined;
}

/** Forge's builds are `1.20.1-47.3.0`. NeoForge's are `21.0.167` for 1.21, and `26.1.0.5` for 26.1. */
function prefixFor(loader: string, gameVersion: string): string {
  const [major, minor, patch = '0'] = gameVersion.split('.');
  return loader === 'forge' ? `${gameVersion}-` : `${major === '1' ? '' : `${major}.`}${minor}.${patch}.`;
}
