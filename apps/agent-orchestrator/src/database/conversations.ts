import type { Prisma, Run } from '../generated/client.ts';

/** A conversation has the id of its first run. */
export const conversationOf = ({ id, conversationId }: Pick<Run, 'id' | 'conversationId'>): string =>
  conversationId ?? id;

/** The most of a conversation's runs that are looked back on. */
const TURNS_KEPT = 50;

/** Finds the runs before this one in its conversation, newest first. */
export function earlierTurns(run: Pick<Run, 'id' | 'conversationId' | 'sequence'>): {
  where: Prisma.RunWhereInput;
  orderBy: { sequence: 'desc' };
  take: number;
} {
  const id = conversationOf(run);
  const where = { OR: [{ id }, { conversationId: id }], sequence: { lt: run.sequence } };
  return { where, orderBy: { sequence: 'desc' }, take: TURNS_KEPT };
}
