import { Failure, type Principal, type TOKEN_ROLES } from '@lodewright/contracts';

/** The holder of a valid token. */
export interface Bearer {
  tokenId: string;
  /** Set for a browser that acts as the token. */
  signInId?: string;
  /** Granted to a client by OAuth. It opens MCP alone. */
  isGranted: boolean;
  principal: Principal & { role: Role };
  /** Null is every server. */
  servers: string[] | null;
}

export type Role = (typeof TOKEN_ROLES)[number];

const RANKS: Record<Role, number> = { viewer: 0, operator: 1, admin: 2 };

export function requireRole({ principal }: Bearer, role: Role): void {
  if (RANKS[principal.role] >= RANKS[role]) return;
  throw new Failure('refused', `This needs a token with the role ${role}, and yours is ${principal.role}.`);
}

/** For what reaches every server, such as the settings and the tokens. */
export function requireAllServers({ servers }: Bearer): void {
  if (servers) throw new Failure('refused', 'This needs a token that is not limited to some servers.');
}
