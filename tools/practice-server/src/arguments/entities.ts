import type { Argument } from '../dispatcher/argument.ts';
import type { Entity } from '../entities/entity.ts';
import { Player } from '../players/player.ts';
import { CommandError } from '../syntax/command-error.ts';
import { readSelector } from './selector-parser.ts';
import { select } from './selector.ts';

function selection<T>(
  name: string,
  only: { one: boolean; players: boolean },
  finish: (found: Entity[]) => T,
): Argument<T> {
  return {
    name,
    parser: 'minecraft:entity',
    // minecraft-data calls the flag for "at most one" onlyAllowEntities.
    properties: { unused: 0, onlyAllowPlayers: Number(only.players), onlyAllowEntities: Number(only.one) },
    read(reader, version, level) {
      const selector = readSelector(reader, version, level);
      // The game points these two at the start of the command.
      if (only.one && selector.limit > 1)
        throw reader.errorAt(0, `argument.${only.players ? 'player' : 'entity'}.toomany`);
      if (only.players && !selector.playersOnly && !selector.self) throw reader.errorAt(0, 'argument.player.entities');
      return (source) => finish(select(selector, source));
    },
  };
}

function some<T>(found: T[], kind: 'entity' | 'player'): [T, ...T[]] {
  if (found.length === 0) throw new CommandError(`argument.entity.notfound.${kind}`);
  return found as [T, ...T[]];
}

const playersAmong = (found: Entity[]): Player[] => found.filter((candidate) => candidate instanceof Player);

export const entity = (name: string): Argument<Entity> =>
  selection(name, { one: true, players: false }, (found) => some(found, 'entity')[0]);
export const entities = (name: string): Argument<Entity[]> =>
  selection(name, { one: false, players: false }, (found) => some(found, 'entity'));
export const entitiesOrNone = (name: string): Argument<Entity[]> =>
  selection(name, { one: false, players: false }, (found) => found);
export const player = (name: string): Argument<Player> =>
  selection(name, { one: true, players: true }, (found) => some(playersAmong(found), 'player')[0]);
export const players = (name: string): Argument<Player[]> =>
  selection(name, { one: false, players: true }, (found) => some(playersAmong(found), 'player'));
export const playersOrNone = (name: string): Argument<Player[]> =>
  selection(name, { one: false, players: true }, playersAmong);

/** Account names, of players online or not. */
export function profiles(name: string): Argument<string[]> {
  return {
    name,
    parser: 'minecraft:game_profile',
    read(reader, version, level) {
      if (reader.peek() === '@') {
        const resolve = players(name).read(reader, version, level);
        return (source) => resolve(source).map(({ username }) => username);
      }
      const typed = reader.take(/[^ ]*/y);
      return ({ game }) => {
        if (!/^[!-~]{1,16}$/.test(typed)) throw new CommandError('argument.player.unknown');
        return [game.playerNamed(typed)?.username ?? typed];
      };
    },
  };
}
