import { outside, type Principal } from '@lodewright/contracts';
import { itemsOf, numberOf, type Point, printPoint, type Region, tagAt, uuidFromInts } from '@lodewright/minecraft';
import { Injectable } from '@nestjs/common';
import { setTimeout as sleep } from 'node:timers/promises';
import { type EntityRecord, uuidsInReplies } from '../../game/entities/data-reply.ts';
import { EntityData } from '../../game/entities/entity-data.ts';
import { Players } from '../../game/players/players.ts';
import { Rcon, SLOW_COMMAND_MS } from '../../server/rcon/rcon.ts';
import { BlockCommands } from '../commands/block-commands.ts';
import { loadedTests } from '../commands/chunks.ts';
import { grow, selectorOf } from '../commands/pieces.ts';
import { type ChangePreview, step } from './change-preview.ts';
import type { Change, Hazard } from './change.ts';
import { fateOf } from './enclosure.ts';

const MAX_READ = 64;
const LOAD_WAIT_MS = 10_000;
/** A server that has not ticked in this time has paused. */
const TICK_WAIT_MS = 300;
const TICK_MS = 50;
const NOT_LOOT = ['type=!item', 'type=!experience_orb', 'type=!marker'];

/** Who matters, by a field that only they have. `Health` leaves out arrows, which have an owner too. */
const KEPT: [name: string, condition: string][] = [
  ['a pet', 'if data entity @s Owner if data entity @s Health'],
  ['a named animal', 'if data entity @s CustomName if data entity @s Health'],
  ['an animal on a lead', 'if data entity @s leash'],
  ['an animal on a lead', 'if data entity @s Leash'],
  ['a villager', 'if data entity @s Gossips'],
  ['an item frame', 'if data entity @s ItemRotation'],
  ['a cart or boat with items', 'if data entity @s Items[0]'],
];

/** The players, pets and other kept entities that are in an edit's way. The caller keeps the chunks loaded. */
@Injectable()
export class NearbyEntities {
  /** The server had paused when last looked at. It stays so until somebody joins. */
  private isPaused = false;

  constructor(
    private readonly commands: BlockCommands,
    private readonly rcon: Rcon,
    private readonly data: EntityData,
    private readonly players: Players,
  ) {}

  /** Conditions that all hold if nobody is there. */
  absenceFrom(change: Change): string[] {
    const isReady = this.isPaused ? ['unless entity @a'] : loadedTests([change]);
    return [...isReady, `unless entity ${selectorOf(grow(change.box, 1, 2), ...NOT_LOOT)}`];
  }

  /** Whether the last look could have missed the animals of a chunk that was not loaded. */
  get isBlind(): boolean {
    return this.isPaused;
  }

  async endangeredBy(preview: ChangePreview, principal: Principal): Promise<Hazard[]> {
    const { change } = preview;
    if (await this.commands.passes(change.dimension, this.absenceFrom(change))) return [];
    await this.awaitEntities(change);
    const near = grow(change.box, 1, 2);
    if (!(await this.commands.hasEntity(change.dimension, selectorOf(near, ...NOT_LOOT)))) return [];

    const found = new Map<string, string>();
    const collect = async (name: string, steps: string): Promise<void> => {
      const reply = await this.commands.run(change.dimension, 'data get entity @s UUID', /^/, [steps]);
      for (const uuid of uuidsInReplies(reply)) if (!found.has(uuid)) found.set(uuid, name);
    };
    await collect('a player', `as ${selectorOf(near, 'type=player', 'gamemode=!spectator')}`);
    const others = selectorOf(near, ...NOT_LOOT, 'type=!player');
    if (await this.commands.hasEntity(change.dimension, others))
      for (const [name, condition] of KEPT) await collect(name, `as ${others} ${condition}`);

    const hazards: Hazard[] = [];
    for (const [uuid, name] of [...found].slice(0, MAX_READ)) {
      const record = await this.data.read(uuid);
      const hazard = record && (await this.hazardTo(record, name, preview, principal));
      if (hazard) hazards.push(hazard);
    }
    if (found.size > MAX_READ) hazards.push({ what: `reach over ${MAX_READ} players and kept animals` });
    return hazards;
  }

  private async hazardTo(
    { uuid, data }: EntityRecord,
    name: string,
    preview: ChangePreview,
    principal: Principal,
  ): Promise<Hazard | undefined> {
    const [x = NaN, y = NaN, z = NaN] = itemsOf(tagAt(data, 'Pos')).map(numberOf);
    // On a path or a slab, feet are just inside the block that they stand on.
    const isHung = name === 'an item frame';
    const feet: Point = { x: Math.floor(x), y: Math.floor(y + (isHung ? 0 : 0.5)), z: Math.floor(z) };
    const isPlayer = name === 'a player';
    const fate = fateOf(preview, isPlayer || name === 'a villager' ? [feet, step(feet, 0, 1, 0)] : [feet]);
    if (!fate || (isHung && (fate !== 'bury' || preview.change.keeps?.(feet)))) return undefined;
    const account = isPlayer ? (await this.players.online()).players.find((player) => player.uuid === uuid) : undefined;
    const who = account ? (/^\.?\w{1,16}$/.test(account.name) ? account.name : outside(account.name)) : name;
    const owner = isPlayer ? uuid : uuidFromInts(itemsOf(tagAt(data, 'Owner')).map(numberOf));
    return { what: `${fate} ${who} at ${printPoint(feet)}`, isOwn: principal.id === `player:${owner}` };
  }

  /** A chunk's entities come some ticks after its blocks, and on a paused server never. */
  async awaitEntities(change: Region): Promise<void> {
    const time = (): Promise<string> => this.rcon.read('time query gametime', SLOW_COMMAND_MS);
    const deadline = Date.now() + LOAD_WAIT_MS;
    let last = { time: '', since: 0 };
    this.isPaused = false;
    while (Date.now() < deadline && !(await this.commands.passes(change.dimension, loadedTests([change])))) {
      const now = await time();
      if (now !== last.time) last = { time: now, since: Date.now() };
      else if (Date.now() - last.since >= TICK_WAIT_MS && !(await this.commands.hasEntity(change.dimension, '@a')))
        return void (this.isPaused = true);
      await sleep(TICK_MS);
    }
  }
}
