import { Failure } from '@lodewright/contracts';
import { playerSelector } from '@lodewright/minecraft';
import type { queryEntities, ToolInput } from '@lodewright/tools';
import { unexpectedReply } from '../../server/rcon/unexpected-reply.ts';

const DEFAULT_RADIUS = 64;

export interface EntitySearch {
  count: string;
  list(limit: number): string;
  /** Whether one entity matches. */
  test(uuid: string): string;
}

/** The commands of a query. `player` is already an account's exact name, and the ids have been validated. */
export function entitySearch({
  type,
  player,
  x,
  y,
  z,
  dimension,
  radius,
}: ToolInput<typeof queryEntities>): EntitySearch {
  const coordinates = [x, y, z].filter((value) => value !== undefined);
  const invalid = (message: string): Failure => new Failure('invalid_input', message);
  if (coordinates.length % 3 !== 0) throw invalid('A position needs all of x, y and z.');
  if (player !== undefined && (coordinates.length > 0 || dimension)) {
    throw invalid('Give a player, or a position and dimension, but not both.');
  }
  const hasCentre = player !== undefined || coordinates.length > 0;
  if (radius !== undefined && !hasCentre) throw invalid('A radius needs a centre: give a player, or x, y and z.');

  // The game moves whole numbers to the middle of a block, and reads no exponents.
  const execute = [
    'execute',
    player !== undefined && `at ${playerSelector(player)}`,
    dimension && `in ${dimension}`,
    coordinates.length > 0 && `positioned ${coordinates.map((value) => value.toFixed(3)).join(' ')}`,
  ]
    .filter(Boolean)
    .join(' ');
  // Any distance confines a selector to one dimension.
  const distance = hasCentre ? `distance=..${(radius ?? DEFAULT_RADIUS).toFixed(3)}` : dimension && 'distance=0..';
  const selector = (base: string, ...more: string[]): string => {
    const options = [type && `type=${type}`, distance, ...more].filter(Boolean);
    return options.length > 0 ? `${base}[${options.join(',')}]` : base;
  };
  return {
    count: `${execute} if entity ${selector('@e')}`,
    list: (limit) => `${execute} as ${selector('@e', 'sort=nearest', `limit=${limit}`)} run data get entity @s UUID`,
    test: (uuid) => `${execute} as ${uuid} if entity ${selector('@s')}`,
  };
}

export function parseCount(reply: string): number {
  const count = /^Test passed[,.] count: (\d+)\s*$/i.exec(reply)?.[1];
  if (count !== undefined) return Number(count);
  // After `execute at`, a failed test says nothing.
  if (/^(?:Test failed)?\s*$/.test(reply)) return 0;
  const lookUp = (what: string, registry: string): Failure =>
    new Failure('invalid_input', `The server has no such ${what}. get_registry_values lists them under "${registry}".`);
  if (reply.startsWith('Invalid or unknown entity type')) throw lookUp('entity type', 'entity_type');
  if (reply.startsWith('Unknown dimension')) throw lookUp('dimension', 'dimension');
  throw unexpectedReply('execute if entity');
}
