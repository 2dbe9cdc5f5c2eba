import minecraftData, { type IndexedData } from 'minecraft-data';

const OLDEST = '1.20';
const NEWEST = '1.21.11';

const ranks = new Map<string, number>();

function rank(name: string): number {
  if (!ranks.has(name)) {
    const [major = 0, minor = 0, patch = 0] = name.split('.').map(Number);
    ranks.set(name, (major * 100 + minor) * 100 + patch);
  }
  return ranks.get(name) ?? 0;
}

/** One release of the game: its registries, its wording, and where it stands among the others. */
export class Version {
  readonly name: string;
  readonly data: IndexedData;

  constructor(name: string) {
    const inRange = /^1\.\d+(\.\d+)?$/.test(name) && rank(name) >= rank(OLDEST) && rank(name) <= rank(NEWEST);
    const data = inRange ? (minecraftData(name) as IndexedData | null) : null;
    if (!data) throw new Error(`Minecraft ${name} is not supported. Use a release from ${OLDEST} to ${NEWEST}.`);
    this.name = name;
    this.data = data;
  }

  atLeast(name: string): boolean {
    return rank(this.name) >= rank(name);
  }

  wording(key: string): string | undefined {
    return own(this.data.language, key);
  }
}

/** Looks up a name that a user typed, which may be `constructor`. */
export function own<T>(table: Record<string, T>, key: string): T | undefined {
  return Object.hasOwn(table, key) ? table[key] : undefined;
}

/** The registries of minecraft-data leave the game's own namespace out. */
export function shortId(id: string): string {
  return id.replace(/^minecraft:/, '');
}

export function fullId(id: string): string {
  return id.includes(':') ? id.replace(/^:/, 'minecraft:') : `minecraft:${id}`;
}
