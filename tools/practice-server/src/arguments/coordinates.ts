import type { Argument, Resolver } from '../dispatcher/argument.ts';
import type { Source } from '../dispatcher/source.ts';
import { CommandError, fail } from '../syntax/command-error.ts';
import type { Reader } from '../syntax/reader.ts';
import type { Dimension } from '../world/dimension.ts';
import { blockAt, chunkOf, direction, type Position, type Rotation } from '../world/position.ts';

/** Takes the source's own coordinate, which `~` is relative to. */
type Coordinate = (base: number) => number;

function readCoordinate(reader: Reader, kind: 'int' | 'double', centred = false): Coordinate {
  if (reader.peek() === '^') throw reader.error('argument.pos.mixed');
  if (reader.done) throw reader.error(`argument.pos.missing.${kind}`);
  if (reader.accept('~')) {
    const offset = reader.atSeparator ? 0 : reader.number('double');
    return (base) => base + offset;
  }
  const start = reader.cursor;
  const value = reader.number(kind);
  // A whole number means the middle of its block.
  const shift = centred && !reader.input.slice(start, reader.cursor).includes('.') ? 0.5 : 0;
  return () => value + shift;
}

/** Returns a function that steps over the space between two coordinates. */
function separator(reader: Reader, incomplete: string): () => Reader {
  const start = reader.cursor;
  return () => {
    if (!reader.accept(' ')) throw reader.errorAt(start, incomplete);
    return reader;
  };
}

function readPosition(reader: Reader, kind: 'int' | 'double'): Resolver<Position> {
  if (reader.peek() === '^') return readLocalPosition(reader);
  const next = separator(reader, 'argument.pos3d.incomplete');
  const centred = kind === 'double';
  const [x, y, z] = [
    readCoordinate(reader, kind, centred),
    readCoordinate(next(), kind),
    readCoordinate(next(), kind, centred),
  ];
  return ({ position }) => ({ x: x(position.x), y: y(position.y), z: z(position.z) });
}

/** `^left ^up ^forwards`, from where the source looks. */
function readLocalPosition(reader: Reader): Resolver<Position> {
  const start = reader.cursor;
  const next = separator(reader, 'argument.pos3d.incomplete');
  const offset = (from: Reader): number => {
    if (!from.accept('^')) throw from.errorAt(start, 'argument.pos.mixed');
    return from.atSeparator ? 0 : from.number('double');
  };
  const [left, up, forwards] = [offset(reader), offset(next()), offset(next())];
  return ({ position, rotation: { yaw, pitch } }) => {
    const [aside, above, ahead] = [
      direction({ yaw: yaw - 90, pitch: 0 }),
      direction({ yaw, pitch: pitch - 90 }),
      direction({ yaw, pitch }),
    ];
    // Rounded, or the cosine of a right angle would push a position into the block before.
    const along = (axis: keyof Position): number =>
      position[axis] + Math.round((aside[axis] * left + above[axis] * up + ahead[axis] * forwards) * 1e9) / 1e9;
    return { x: along('x'), y: along('y'), z: along('z') };
  };
}

export function position(name: string): Argument<Position> {
  return { name, parser: 'minecraft:vec3', read: (reader) => readPosition(reader, 'double') };
}

export function blockPosition(name: string, check?: (at: Position, source: Source) => void): Argument<Position> {
  return {
    name,
    parser: 'minecraft:block_pos',
    read(reader) {
      const resolve = readPosition(reader, 'int');
      return (source) => {
        const at = blockAt(resolve(source));
        check?.(at, source);
        return at;
      };
    },
  };
}

export function loadedBlockPosition(name: string): Argument<Position> {
  return blockPosition(name, (at, { dimension }) => {
    if (!dimension.isLoaded(chunkOf(at))) throw new CommandError('argument.pos.unloaded');
    if (!dimension.contains(at)) throw new CommandError('argument.pos.outofworld');
  });
}

export function columnPosition(name: string): Argument<Position> {
  return {
    name,
    parser: 'minecraft:column_pos',
    read(reader) {
      const next = separator(reader, 'argument.pos2d.incomplete');
      const [x, z] = [readCoordinate(reader, 'int'), readCoordinate(next(), 'int')];
      return (source) => blockAt({ x: x(source.position.x), y: 0, z: z(source.position.z) });
    },
  };
}

export const rotation: Argument<Rotation> = {
  name: 'rotation',
  parser: 'minecraft:rotation',
  read(reader) {
    const next = separator(reader, 'argument.rotation.incomplete');
    const [yaw, pitch] = [readCoordinate(reader, 'double'), readCoordinate(next(), 'double')];
    return (source) => ({ yaw: yaw(source.rotation.yaw), pitch: pitch(source.rotation.pitch) });
  },
};

export const dimension: Argument<Dimension> = {
  name: 'dimension',
  parser: 'minecraft:dimension',
  read(reader) {
    const id = reader.id();
    return ({ game }) => game.dimensions.get(id) ?? fail('argument.dimension.invalid', id);
  },
};
