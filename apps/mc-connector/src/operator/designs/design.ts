import { Failure } from '@lodewright/contracts';
import { AIR, BlueprintError, countBlocks, type Point, type Structure } from '@lodewright/minecraft';
import type { BuildView } from '@lodewright/tools';
import { sum } from '../commands/sum.ts';
import { type Change, changesOfStructure } from '../hazards/change.ts';
import type { Capture } from './captures.ts';

export interface Design {
  dimension: string;
  structure: Structure;
  /** Only blocks that match this are replaced. */
  filter?: string;
  /** Its ids are then outside text. */
  isFromFile?: boolean;
  /** The game saved these states, so they are set as they are where it allows, with no updates. */
  isExact?: boolean;
  /** The part of the world that it takes the place of. It is taken away if `isMoved`, and else changed where it stands. */
  source?: Capture & { isMoved: boolean };
  /** It puts back what stood there. `refills` tells the containers that lose nothing by that. */
  restores?: { refills: (point: Point) => boolean };
  notes: string[];
  leftOut?: BuildView['leftOut'];
}

/** Throws a BlueprintError as the caller's mistake. */
export async function asInput<Result>(
  what: string,
  work: () => Result | Promise<Result>,
  verb = 'built',
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof BlueprintError
      ? new Failure('invalid_input', `${what} cannot be ${verb}: ${error.message}.`)
      : error;
  }
}

/** A move also sets the cells that it empties. */
export const blocksSetBy = ({ structure, source }: Design): number =>
  sum([structure, ...(source?.isMoved ? [source.structure] : [])].flatMap(countBlocks));

export function changesOfDesign({ dimension, structure, filter, source, restores }: Design): Change[] {
  const changes = changesOfStructure(dimension, structure, filter);
  if (restores) return changes.map((change) => ({ ...change, isRestored: true, keeps: restores.refills }));
  if (!source) return changes;
  const keeps = (point: Point): boolean =>
    (source.isMoved ? source.structure.at(point) : structure.at(point)?.data) !== undefined;
  const emptied = source.isMoved
    ? changesOfStructure(
        dimension,
        source.structure.map(() => AIR),
      )
    : [];
  return [
    ...changes,
    ...emptied.map((change) => ({
      ...change,
      isMoved: true,
      blockAt: (point: Point) => structure.at(point) ?? change.blockAt(point),
    })),
  ].map((change) => ({ ...change, keeps }));
}
