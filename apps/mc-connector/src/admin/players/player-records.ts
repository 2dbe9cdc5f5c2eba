import type { Player } from '@lodewright/contracts';
import { itemsOf, playerSelector, type Tag, tagAt } from '@lodewright/minecraft';
import { countStacks, itemsHeldBy, type PlayerFiles, WorldError } from '@lodewright/world';
import { Injectable } from '@nestjs/common';
import { failAsUnreadable, secondsSince } from '../../game/data/world-folders.ts';
import { EntityData } from '../../game/entities/entity-data.ts';
import { Accounts } from '../../game/players/accounts.ts';
import { Players } from '../../game/players/players.ts';

const READ_AT_ONCE = 16;

export interface Measured<Value> {
  uuid: string;
  value: Value;
  ageSeconds: number;
}

export interface Holding {
  count: number;
  inEnderChest: number;
}

export function holdingOf(data: Tag, item: string): Holding {
  const inEnderChest = countStacks(itemsOf(tagAt(data, 'EnderItems'))).get(item) ?? 0;
  return { count: (itemsHeldBy(data).get(item) ?? 0) + inEnderChest, inEnderChest };
}

/** Something from the file of each player who has one. A damaged file is left out, with a note. */
export async function measureAll<Value>(
  uuids: string[],
  notes: string[],
  read: (uuid: string) => Promise<{ value: Value; savedAt: number } | undefined>,
): Promise<Measured<Value>[]> {
  const all: Measured<Value>[] = [];
  const faults: string[] = [];
  const measure = async (uuid: string): Promise<void> => {
    try {
      const saved = await read(uuid);
      if (saved) all.push({ uuid, value: saved.value, ageSeconds: secondsSince(saved.savedAt) });
    } catch (error) {
      if (!(error instanceof WorldError)) throw error;
      faults.push(error.message);
    }
  };
  for (let at = 0; at < uuids.length; at += READ_AT_ONCE)
    await Promise.all(uuids.slice(at, at + READ_AT_ONCE).map(measure));
  if (faults.length > 0) notes.push(`${faults.length} of the players are left out. ${faults[0]}`);
  return all;
}

export async function savedHoldings(files: PlayerFiles, item: string, notes: string[]): Promise<Measured<Holding>[]> {
  return measureAll(await files.uuids('data').catch(failAsUnreadable), notes, async (uuid) => {
    const saved = await files.data(uuid);
    return saved && { ...saved, value: holdingOf(saved.value, item) };
  });
}

/** All the players: live for those who are online, and from their files for the rest. */
@Injectable()
export class PlayerRecords {
  constructor(
    private readonly accounts: Accounts,
    private readonly data: EntityData,
    private readonly players: Players,
  ) {}

  /** Nobody, with a note, while the server is down: its files can still be read. */
  async online(notes: string[]): Promise<Player[]> {
    try {
      return (await this.players.list()).players;
    } catch {
      notes.push('The server does not answer, so all players are taken to be offline.');
      return [];
    }
  }

  async holdings(
    files: PlayerFiles | undefined,
    online: Player[],
    item: string,
    notes: string[],
  ): Promise<Measured<Holding>[]> {
    const all = new Map((files ? await savedHoldings(files, item, notes) : []).map((each) => [each.uuid, each]));
    for (const { name, uuid } of online) {
      const record = await this.data.read(uuid, playerSelector(name)).catch(() => undefined);
      if (record) all.set(uuid, { uuid, value: holdingOf(record.data, item), ageSeconds: 0 });
      else if (!all.has(uuid)) notes.push('A player who is online could not be asked.');
    }
    return [...all.values()];
  }

  async namesOf(uuids: string[], online: Player[]): Promise<Map<string, string>> {
    const names = await this.accounts.namesOf(uuids.filter((uuid) => !online.some((player) => player.uuid === uuid)));
    for (const { uuid, name } of online) names.set(uuid, name);
    return names;
  }
}
