import type { Argument } from '../dispatcher/argument.ts';
import { own, shortId, type Version } from '../game/version.ts';
import { GAME_MODES, type GameMode } from '../players/player.ts';
import type { Reader } from '../syntax/reader.ts';

/** An argument whose value does not depend on who runs the command. */
export function constant<T>(
  name: string,
  parser: string,
  read: (reader: Reader, version: Version) => T,
  properties?: unknown,
): Argument<T> {
  return {
    name,
    parser,
    properties,
    read(reader, version) {
      const value = read(reader, version);
      return () => value;
    },
  };
}

function bounds(min?: number, max?: number): object {
  return {
    flags: { unused: 0, min_present: Number(min !== undefined), max_present: Number(max !== undefined) },
    min,
    max,
  };
}

export function integer(name: string, min?: number, max?: number): Argument<number> {
  const read = (reader: Reader): number => {
    const start = reader.cursor;
    const value = reader.number('int');
    if (min !== undefined && value < min) throw reader.errorAt(start, 'argument.integer.low', min, value);
    if (max !== undefined && value > max) throw reader.errorAt(start, 'argument.integer.big', max, value);
    return value;
  };
  return constant(name, 'brigadier:integer', read, bounds(min, max));
}

export const decimal = (name: string): Argument<number> =>
  constant(name, 'brigadier:double', (reader) => reader.number('double'), bounds());
export const boolean = (name: string): Argument<boolean> =>
  constant(name, 'brigadier:bool', (reader) => reader.boolean());
export const word = (name: string): Argument<string> =>
  constant(name, 'brigadier:string', (reader) => reader.word(), 'SINGLE_WORD');
export const greedy = (name: string): Argument<string> =>
  constant(name, 'brigadier:string', (reader) => reader.rest(), 'GREEDY_PHRASE');
export const resourceId = (name: string): Argument<string> =>
  constant(name, 'minecraft:resource_location', (reader) => reader.id());

/** An entry of a registry, without the namespace. */
export function resource(
  name: string,
  registry: string,
  exists: (id: string, version: Version) => boolean,
): Argument<string> {
  const read = (reader: Reader, version: Version): string => {
    const id = reader.id();
    if (!exists(shortId(id), version)) throw reader.error('argument.resource.not_found', id, registry);
    return shortId(id);
  };
  return constant(name, 'minecraft:resource', read, { registry });
}

/** A duration in ticks. */
export function time(name: string, min: number): Argument<number> {
  const read = (reader: Reader): number => {
    const amount = reader.number('float');
    const unit = own({ d: 24000, s: 20, t: 1, '': 1 }, reader.word());
    if (!unit) throw reader.error('argument.time.invalid_unit');
    const ticks = Math.min(Math.round(amount * unit), 2 ** 31 - 1);
    if (ticks < min) throw reader.error('argument.time.tick_count_too_low', min, ticks);
    return ticks;
  };
  return constant(name, 'minecraft:time', read, { min });
}

export const gameMode = constant('gamemode', 'minecraft:gamemode', (reader): GameMode => {
  const name = reader.word();
  const mode = GAME_MODES.find((candidate) => candidate === name);
  if (!mode) throw reader.error('argument.gamemode.invalid', name);
  return mode;
});

export interface Range {
  min: number;
  max: number;
}

/** `3`, `3..`, `..5` or `3..5`. */
export function readRange(reader: Reader, kind: 'int' | 'double'): Range {
  const start = reader.cursor;
  const bound = (): number | undefined => {
    const text = reader.take(/(?:[\d-]|\.(?!\.))*/y);
    if (!text) return undefined;
    if (kind === 'int' ? !/^-?\d+$/.test(text) : Number.isNaN(Number(text)))
      throw reader.errorAt(start, `parsing.${kind}.invalid`, text);
    return Number(text);
  };
  const min = bound();
  const max = reader.accept('..') ? bound() : min;
  if (min === undefined && max === undefined) throw reader.errorAt(start, 'argument.range.empty');
  const range = { min: min ?? -Infinity, max: max ?? Infinity };
  if (range.min > range.max) throw reader.errorAt(start, 'argument.range.swapped');
  return range;
}

export function inRange(value: number | undefined, { min, max }: Range): boolean {
  return value !== undefined && value >= min && value <= max;
}
