import { createContext, use } from 'react';
import type { Me } from './gateway/answers.ts';

/** Who looks, at which server, and what they may do there. */
export interface Seat {
  me: Me;
  server: string;
  isOperator: boolean;
  isAdmin: boolean;
  /** An admin of every server, who alone manages tokens and files. */
  isOwner: boolean;
}

export function seatOf(me: Me, server: string): Seat {
  const isAdmin = me.role === 'admin';
  return { me, server, isOperator: me.role !== 'viewer', isAdmin, isOwner: isAdmin && me.allServers };
}

export const SeatContext = createContext<Seat | null>(null);

export function useSeat(): Seat {
  const seat = use(SeatContext);
  if (!seat) throw new Error('A page was shown to nobody');
  return seat;
}
