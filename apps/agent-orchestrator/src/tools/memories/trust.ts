import { type Authorship, outside, plainWording, type Trust } from '@lodewright/contracts';
import type { Caller } from '@lodewright/tools';

/** Whoever has seen players' text may have copied it, so what they write is players' text too. */
export function trustOf({ principal, tainted }: Pick<Caller, 'principal' | 'tainted'>): Trust {
  if (tainted || principal.plainText || principal.role === 'companion') return 'untrusted';
  return principal.role === 'vote-winner' ? 'vote-winner' : 'operator';
}

export type Reading = (text: string) => string;

/** How a record's texts reach this caller: as they are, or marked so that the door hides them. */
export function readingOf({ trust, owner }: Authorship, { principal }: Pick<Caller, 'principal'>): Reading {
  // The companion holds no privilege, so it may read whatever its own player owns.
  // An operator who once won a vote reads what that run wrote as anybody else's.
  const readsOwn = (trust === 'vote-winner' && principal.role === 'vote-winner') || principal.role === 'companion';
  const isPlain = trust === 'operator' || (readsOwn && owner.id === principal.id);
  return (text) => (isPlain || text === '' ? text : outside(plainWording(text)));
}
