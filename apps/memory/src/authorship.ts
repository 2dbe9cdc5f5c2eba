import { type Authorship, Failure, type Principal, type Trust, TRUST_LEVELS, type Writer } from '@lodewright/contracts';
import { Prisma } from './generated/client.ts';

interface Owned {
  ownerId: string;
  owner: unknown;
  trust: string;
}

export const authorshipOf = ({ owner, trust }: Owned): Authorship => ({
  owner: owner as Principal,
  trust: trust as Trust,
});

const signature = ({ id, name, role }: Principal): Principal => ({ id, name, role });

export function ownedBy({
  principal,
  trust,
  runId,
}: Writer): Authorship & { ownerId: string; runId: string | null; editor: typeof Prisma.DbNull } {
  return { ownerId: principal.id, owner: signature(principal), editor: Prisma.DbNull, trust, runId: runId ?? null };
}

/** Acts for an ordinary player, so changes only that player's records and has smaller limits. */
export const isConfined = ({ role }: Principal): boolean => role === 'vote-winner' || role === 'companion';

export function requireMayChange({ principal }: Writer, record: Owned): void {
  // What the same player saved as an operator is not the winner's own, nor the companion's.
  const isOwn = record.ownerId === principal.id && authorshipOf(record).owner.role === principal.role;
  if (!isConfined(principal) || isOwn) return;
  const rule =
    principal.role === 'companion'
      ? 'the bot can change only what it saved for this player'
      : 'a vote winner can change only their own';
  throw new Failure('refused', `That is somebody else's, and ${rule}. Make a new one.`);
}

/** Text that two have written is trusted as little as the lesser of them. */
export function rewrittenBy(writer: Writer, record: Owned): { trust: Trust; runId: string | null; editor: Principal } {
  const trust = TRUST_LEVELS.find((level) => level === writer.trust || level === record.trust) ?? 'untrusted';
  return { trust, runId: writer.runId ?? null, editor: signature(writer.principal) };
}
