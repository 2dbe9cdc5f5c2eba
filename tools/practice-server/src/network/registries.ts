import nbt, { type NBT } from 'prismarine-nbt';
import { fullId, type Version } from '../game/version.ts';

type Segmented = Record<string, { entries: { key: string }[] } | undefined>;
type Whole = Record<string, { value: { name: string; id: number }[] } | undefined>;

const cache = new Map<string, Map<string, number>>();

/** The number of an entry in one of the registries that the server sends to a client as it logs in. */
export function registryId(version: Version, registry: string, name: string): number | undefined {
  const key = `${version.name} ${registry}`;
  const ids = cache.get(key) ?? readRegistry(version, fullId(registry));
  cache.set(key, ids);
  return ids.get(fullId(name));
}

function readRegistry(version: Version, registry: string): Map<string, number> {
  const codec: unknown = version.data.loginPacket.dimensionCodec;
  if (version.atLeast('1.20.5'))
    return new Map((codec as Segmented)[registry]?.entries.map(({ key }, id) => [key, id]));
  return new Map((nbt.simplify(codec as NBT) as Whole)[registry]?.value.map(({ name, id }) => [name, id]));
}
