import { tagAt } from '@lodewright/minecraft';
import { Injectable } from '@nestjs/common';
import { Rcon } from '../../server/rcon/rcon.ts';
import { GameData } from '../data/game-data.ts';
import { Registries } from '../registries/registries.ts';
import type { EntityRecord } from './data-reply.ts';

/** What the command takes besides its `type=` options. */
const COMMAND_BYTES = 80;
/** Entities that go by the name of what they hold or do, and a key that gives each away. */
const TELLTALES = {
  PickupDelay: 'minecraft:item',
  Gossips: 'minecraft:villager',
  BlockState: 'minecraft:falling_block',
};

interface Types {
  all: string[];
  byName: Map<string, string[]>;
  /** Ids that the server turned out not to know. */
  rejected: Set<string>;
}

/** `data get` leaves out an entity's type. Its display name mostly gives it, and selectors tell the rest. */
@Injectable()
export class EntityTypes {
  private readonly types: () => Promise<Types>;

  constructor(
    private readonly rcon: Rcon,
    registries: Registries,
    data: GameData,
  ) {
    this.types = data.cached(async () => {
      const [{ ids }, language] = [await registries.all(), await data.language()];
      const all = ids.get('entity_type');
      const byName = new Map<string, string[]>();
      for (const type of all) {
        const name = language.get(`entity.${type.replace(':', '.')}`);
        if (name) byName.set(name, [...(byName.get(name) ?? []), type]);
      }
      return { all, byName, rejected: new Set<string>() };
    });
  }

  /** Undefined for a type that is in no list of ours, or an entity that has just gone. */
  async of({ uuid, displayName, data }: EntityRecord): Promise<string | undefined> {
    const { all, byName, rejected } = await this.types();
    const named = byName.get(displayName) ?? [];
    const goesByOtherName = ['CustomName', 'Team', 'Item', 'item'].some((key) => tagAt(data, key));
    if (named.length === 1 && !goesByOtherName) return named[0];

    const guesses = Object.entries(TELLTALES).flatMap(([key, type]) => (tagAt(data, key) ? [type] : []));
    for (const type of [...guesses, ...named]) if (await this.passes(uuid, `type=${type}`)) return type;

    for (let suspects of batches(all, this.rcon.maxOwnCommandBytes - COMMAND_BYTES)) {
      if (!(await this.isAmong(uuid, suspects, rejected))) continue;
      while (suspects.length > 1) {
        const half = suspects.slice(0, suspects.length >> 1);
        suspects = (await this.isAmong(uuid, half, rejected)) ? half : suspects.slice(half.length);
      }
      return (await this.passes(uuid, `type=${suspects[0]}`)) ? suspects[0] : undefined;
    }
    return undefined;
  }

  /** A selector takes one type, but any number of negated ones. */
  private async isAmong(uuid: string, types: readonly string[], rejected: Set<string>): Promise<boolean> {
    const usable = types.filter((type) => !rejected.has(type));
    if (usable.length === 0) return false;
    const reply = await this.test(uuid, usable.map(negated).join(','));
    const unknown = usable.find((type) => reply.startsWith(`Invalid or unknown entity type '${type}'`));
    return unknown ? this.isAmong(uuid, usable, rejected.add(unknown)) : !reply.startsWith('Test passed');
  }

  private async passes(uuid: string, options: string): Promise<boolean> {
    return (await this.test(uuid, options)).startsWith('Test passed');
  }

  private test(uuid: string, options: string): Promise<string> {
    return this.rcon.read(`execute as ${uuid} if entity @s[${options}]`);
  }
}

function negated(type: string): string {
  return `type=!${type.replace(/^minecraft:/, '')}`;
}

function batches(types: readonly string[], maxBytes: number): string[][] {
  const result: string[][] = [];
  let used = Infinity;
  for (const type of types) {
    const bytes = negated(type).length + 1;
    if (used + bytes > maxBytes) {
      result.push([]);
      used = 0;
    }
    result.at(-1)?.push(type);
    used += bytes;
  }
  return result;
}
