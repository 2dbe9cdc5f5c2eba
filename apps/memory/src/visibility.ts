// A companion sees its player's records and public ones. Public is what no player owns, and a note tagged `public`.
// A viewer sees nothing that a companion saved, unless it is tagged so: it may have been whispered. A vote winner,
// whose replies everybody reads, sees the same and their own. None of them sees what another's container holds.
import type { Principal } from '@lodewright/contracts';
import { Prisma } from './generated/client.ts';

const PLAYER = 'player:';
const PUBLIC_TAG = 'public';

const NO_PLAYERS = { NOT: { ownerId: { startsWith: PLAYER } } };
const NO_COMPANIONS = { NOT: { owner: { path: ['role'], equals: 'companion' } } };

export function goalsVisibleTo(reader: Principal | undefined): Pick<Prisma.GoalWhereInput, 'OR'> {
  if (reader?.role === 'viewer') return { OR: [NO_COMPANIONS] };
  if (reader?.role === 'vote-winner') return { OR: [NO_COMPANIONS, { ownerId: reader.id }] };
  return reader?.role === 'companion' ? { OR: [NO_PLAYERS, { ownerId: reader.id }] } : {};
}

const isRestricted = (reader: Principal | undefined): reader is Principal =>
  ['viewer', 'vote-winner', 'companion'].includes(reader?.role ?? '');

export function memoriesVisibleTo(reader: Principal | undefined): Pick<Prisma.MemoryWhereInput, 'OR'> {
  if (!isRestricted(reader)) return {};
  const isCommon = reader.role === 'companion' ? NO_PLAYERS : NO_COMPANIONS;
  const isNoContainer = { value: { path: ['contents'], equals: Prisma.DbNull } };
  return { OR: [{ ownerId: reader.id }, { tags: { has: PUBLIC_TAG } }, { ...isCommon, ...isNoContainer }] };
}

/** The same for a search. Empty, or a condition that starts with AND. */
export function visibleInSql(reader: Principal | undefined, bind: (id: string) => string): string {
  if (!isRestricted(reader)) return '';
  const isCommon =
    reader.role === 'companion' ? `NOT starts_with(owner_id, '${PLAYER}')` : `owner->>'role' <> 'companion'`;
  return `AND (owner_id = ${bind(reader.id)} OR '${PUBLIC_TAG}' = ANY(tags) OR (${isCommon} AND value->'contents' IS NULL))`;
}
