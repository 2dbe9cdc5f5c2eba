import { createContext, use } from 'react';
import type { Me } from './gateway/answers.ts';

/** Who looks, at which server, and what they may do there. */
export interface Session {
  me: Me;
  server: string;
  isOperator: boolean;
  isAdmin: boolean;
  /** An admin of every server, who alone manages tokens and files. */
  isOwner: boolean;
}

export function sessionOf(me: Me, server: string): Session {
  const isAdmin = me.role === 'admin';
  return { me, server, isOperator: me.role !== 'viewer', isAdmin, isOwner: isAdmin && me.allServers };
}

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error('A page was shown to nobody');
  return session;
}
