import type { Version } from '../game/version.ts';
import type { Reader } from '../syntax/reader.ts';
import type { Source } from './source.ts';

/** An argument is read once, and then resolved for each source that the command runs as. */
export type Resolver<T> = (source: Source) => T;

export interface Argument<T> {
  readonly name: string;
  /** The parser, and its properties, that a client is told to use. */
  readonly parser: string;
  readonly properties?: unknown;
  read(reader: Reader, version: Version, level: number): Resolver<T>;
}
