import type { Place } from '@lodewright/contracts';
import { uuidFromInts } from '@lodewright/minecraft';

const NUMBER = String.raw`-?[\d.]{1,32}(?:E-?\d{1,3})?`;
const DATA = {
  UUID: String.raw`\[I; ?-?\d{1,10}(?:, ?-?\d{1,10}){3}\]`,
  Pos: String.raw`\[${NUMBER}d(?:, ?${NUMBER}d){2}\]`,
  Dimension: String.raw`"[\w.-]{1,64}:[\w./-]{1,128}"`,
};

export interface Row {
  /** Outside text. */
  displayName: string;
  data: string;
}

/** The joined replies to `execute as ... run data get entity @s PATH`. A display name can add false rows. */
export function rowsIn(reply: string, path: keyof typeof DATA): Row[] {
  const parts = reply.split(new RegExp(` has the following entity data: (${DATA[path]})`));
  return Array.from({ length: parts.length >> 1 }, (_, row) => ({
    displayName: parts[2 * row] ?? '',
    data: parts[2 * row + 1] ?? '',
  }));
}

export const numbersIn = ({ data }: Row): number[] => (data.match(new RegExp(NUMBER, 'g')) ?? []).map(Number);

/**
 * Each player's place by UUID, from the replies for three paths. Undefined unless they have the same names in the same
 * order, which is not so if somebody came or went meanwhile, or a name has added a row.
 */
export function placesIn(replies: Record<keyof typeof DATA, string>): Map<string, Place> | undefined {
  const [uuids = [], positions = [], dimensions = []] = (['UUID', 'Pos', 'Dimension'] as const).map((path) =>
    rowsIn(replies[path], path),
  );
  const namesOf = (rows: Row[]): string => JSON.stringify(rows.map(({ displayName }) => displayName));
  if (namesOf(uuids) !== namesOf(positions) || namesOf(uuids) !== namesOf(dimensions)) return undefined;
  const places = new Map<string, Place>();
  positions.forEach((position, row) => {
    const [x = 0, y = 0, z = 0] = numbersIn(position).map((value) => Math.round(value * 100) / 100 || 0);
    const uuid = uuids[row] && uuidFromInts(numbersIn(uuids[row]));
    if (uuid) places.set(uuid, { x, y, z, dimension: dimensions[row]?.data.slice(1, -1) ?? '' });
  });
  return places;
}
