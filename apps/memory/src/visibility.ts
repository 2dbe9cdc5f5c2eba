// A companion sees its player's records and public ones. Public is what no player owns, and a note tagged `public`.
// A viewer sees nothing that a companion saved, unless it is tagged so: it may have been whispered. A vote winner,
// whose replies everybody reads, sees the same and their own.
import type { Principal } from '@lodewright/contracts';
import type { Prisma } from './generated/client.ts';

const PLAYER = 'player:';
const PUBLIC_TAG = 'public';

const ownOrNoPlayers = ({ id }: Principal): (Prisma.GoalWhereInput & Prisma.MemoryWhereInput)[] => [
  { ownerId: id },
  { NOT: { ownerId: { startsWith: PLAYER } } },
];

const NO_COMPANIONS = { NOT: { owner: { path: ['role'], equals: 'companion' } } };

export function goalsVisibleTo(reader: Principal | undefined): Pick<Prisma.GoalWhereInput, 'OR'> {
  if (reader?.role === 'viewer') return { OR: [NO_COMPANIONS] };
  if (reader?.role === 'vote-winner') return { OR: [NO_COMPANIONS, { ownerId: reader.id }] };
  return reader?.role === 'companion' ? { OR: ownOrNoPlayers(reader) } : {};
}

export function memoriesVisibleTo(reader: Principal | undefined): Pick<Prisma.MemoryWhereInput, 'OR'> {
  if (reader?.role === 'viewer') return { OR: [NO_COMPANIONS, { tags: { has: PUBLIC_TAG } }] };
  if (reader?.role === 'vote-winner')
    return { OR: [NO_COMPANIONS, { tags: { has: PUBLIC_TAG } }, { ownerId: reader.id }] };
  return reader?.role === 'companion' ? { OR: [...ownOrNoPlayers(reader), { tags: { has: PUBLIC_TAG } }] } : {};
}

/** The same for a search. Empty, or a condition that starts with AND. */
export function visibleInSql(reader: Principal | undefined, bind: (id: string) => string): string {
  if (reader?.role === 'viewer') return `AND (owner->>'role' <> 'companion' OR '${PUBLIC_TAG}' = ANY(tags))`;
  if (reader?.role === 'vote-winner')
    return `AND (owner->>'role' <> 'companion' OR '${PUBLIC_TAG}' = ANY(tags) OR owner_id = ${bind(reader.id)})`;
  if (reader?.role !== 'companion') return '';
  return `AND (owner_id = ${bind(reader.id)} OR NOT starts_with(owner_id, '${PLAYER}') OR '${PUBLIC_TAG}' = ANY(tags))`;
}
