import type { Place, Player } from '@lodewright/contracts';
import { parseBlockState } from '@lodewright/minecraft';
import { on } from 'node:events';
import type { Body } from '../body/body.ts';
import { type Entity, healthOf } from '../client/entities.ts';
import { fullId } from '../client/ids.ts';
import { everything, listed } from '../client/items.ts';
import { blockOf, rounded } from '../geometry/point.ts';
import { readBlockStates } from './block-states.ts';

/** What every client is told, however far away it is. The players include the bots. */
export interface Roster {
  players: Player[];
  max: number;
  timeOfDay: number | null;
  difficulty: 'peaceful' | 'easy' | 'normal' | 'hard' | null;
}

export interface Sighting {
  place: Place;
  type: string | null;
  health: number;
  /** Only of the bot itself. */
  items?: { id: string; count: number }[];
}

/** Answers from what the client has been sent, in place of RCON. */
export class Witness {
  /** By UUID, where each online player went out of view. */
  private readonly lastSeen = new Map<string, Place>();

  constructor(private readonly body: Body) {
    const { bot } = body;
    bot.on('entityGone', (entity) => {
      const isOnline = Object.values(bot.players).some(({ uuid }) => uuid === entity.uuid);
      if (entity.uuid && isOnline) this.lastSeen.set(entity.uuid, this.placeOf(entity));
    });
    bot.on('playerLeft', ({ uuid }) => void this.lastSeen.delete(uuid));
  }

  roster(): Roster {
    const { players, game, time } = this.body.bot;
    return {
      players: Object.values(players).map(({ username: name, uuid }) => ({ name, uuid })),
      max: game.maxPlayers,
      timeOfDay: time.timeOfDay ?? null,
      difficulty: game.difficulty ?? null,
    };
  }

  sighting(uuid: string): Sighting | null {
    const { body } = this;
    if (uuid === body.bot._client.uuid)
      return { place: body.place, type: fullId('player'), health: body.bot.health, items: listed(everything(body)) };
    const entity = Object.values(body.bot.entities).find((each) => each.uuid === uuid);
    if (!entity) return null;
    const type = entity.name ? fullId(entity.name) : null;
    return { place: this.placeOf(entity), type, health: healthOf(body, entity) ?? 0 };
  }

  lastPlaceOf(uuid: string): Place | null {
    return this.lastSeen.get(uuid) ?? null;
  }

  /** As `execute if block` judges it. Null where the bot has no chunk. */
  testBlock({ is, ...place }: Place & { is: string }): 'yes' | 'no' | 'not_understood' | null {
    const { bot, tags } = this.body;
    const isTag = is.startsWith('#');
    const wanted = stateOrNone(is.replace(/^#/, '').toLowerCase());
    const nameOf = (id: string): string => id.replace(/^minecraft:/, '');
    if (!wanted || (!isTag && !Object.hasOwn(bot.registry.blocksByName, nameOf(wanted.id)))) return 'not_understood';
    const at = blockOf(place);
    const found = readBlockStates(this.body, place.dimension, { min: at, max: at })?.palette[0];
    if (!found) return null;
    const isKind = isTag
      ? tags.of(bot.registry.blocksByName[nameOf(found.id)]?.id ?? -1).includes(nameOf(wanted.id))
      : found.id === wanted.id;
    const hasStates = Object.entries(wanted.properties).every(([name, value]) => found.properties[name] === value);
    return isKind && hasStates ? 'yes' : 'no';
  }

  async hears(text: string, withinMs: number): Promise<boolean> {
    try {
      for await (const [line] of on(this.body.bot, 'messagestr', { signal: AbortSignal.timeout(withinMs) }))
        if (String(line).includes(text)) break;
      return true;
    } catch {
      return false;
    }
  }

  private placeOf({ position }: Entity): Place {
    return { ...rounded(position), dimension: this.body.dimension };
  }
}

function stateOrNone(text: string): ReturnType<typeof parseBlockState> | undefined {
  try {
    return parseBlockState(text);
  } catch {
    return undefined;
  }
}
