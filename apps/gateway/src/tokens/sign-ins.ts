import { Failure, PLATFORM, tokenRevoked } from '@lodewright/contracts';
import { Bus, log } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import type { z } from 'zod';
import { Database } from '../database.ts';
import type { Bearer } from './bearer.ts';
import { hashOf, newSecret } from './secrets.ts';
import type { linkSchema, signInSchema } from './token-schemas.ts';
import { TokensService } from './tokens.service.ts';

const LINK_LIFETIME_MS = 60 * 60_000;
const SIGN_IN_LIFETIME_MS = 7 * 86_400_000;
const MAX_PER_TOKEN = 100;

/** A link's code is swapped, once, for a secret that stands in for the link's token. All of it is in Postgres, so any replica serves it. */
@Injectable()
export class SignIns {
  constructor(
    private readonly db: Database,
    private readonly bus: Bus,
    private readonly tokens: TokensService,
  ) {}

  async newLink({ tokenId, signInId }: Bearer): Promise<z.output<typeof linkSchema>> {
    if (signInId) throw new Failure('refused', 'A sign-in cannot prolong itself with a link. Use the token itself.');
    // Unused links end soonest, so they make room before any browser is signed out.
    const surplus = await this.db.signIn.findMany({
      where: { tokenId },
      orderBy: { expiresAt: 'desc' },
      skip: MAX_PER_TOKEN - 1,
      select: { id: true },
    });
    await this.db.signIn.deleteMany({
      where: { OR: [{ id: { in: surplus.map(({ id }) => id) } }, { expiresAt: { lt: new Date() } }] },
    });
    const code = newSecret('');
    const expiresAt = new Date(Date.now() + LINK_LIFETIME_MS);
    await this.db.signIn.create({ data: { id: randomUUID(), tokenId, codeHash: hashOf(code), expiresAt } });
    return { code, path: `/#code=${code}`, expiresAt: expiresAt.toISOString() };
  }

  async redeem(code: string): Promise<z.output<typeof signInSchema>> {
    const secret = newSecret('lws_');
    const expiresAt = new Date(Date.now() + SIGN_IN_LIFETIME_MS);
    const [signIn] = await this.db.signIn.updateManyAndReturn({
      where: { codeHash: hashOf(code), expiresAt: { gt: new Date() } },
      data: { codeHash: null, hash: hashOf(secret), expiresAt },
    });
    if (!signIn || !(await this.tokens.isLive({ tokenId: signIn.tokenId }))) {
      throw new Failure(
        'unauthorized',
        'This link has been used, or has expired. Run "lodewright dashboard" for a new one, or sign in with a token.',
      );
    }
    log.info({ token: signIn.tokenId, signIn: signIn.id }, 'Signed in');
    return { token: secret, expiresAt: expiresAt.toISOString() };
  }

  async end({ signInId: id }: Bearer): Promise<void> {
    if (!id) throw new Failure('invalid_input', 'This is a token, and no sign-in. DELETE /v1/tokens/{id} revokes it.');
    await this.db.signIn.deleteMany({ where: { id } });
    this.tokens.forget({ id });
    this.bus.announce(tokenRevoked, PLATFORM, { id });
  }
}
