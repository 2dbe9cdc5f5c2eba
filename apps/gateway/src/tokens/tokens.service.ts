import { Failure, type InputOf, type Page, PLATFORM, tokenRevoked, toPage } from '@lodewright/contracts';
import { Bus, Handles, inBackground, log, StartError } from '@lodewright/service';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { randomUUID } from 'node:crypto';
import type { z } from 'zod';
import { Database } from '../database.ts';
import { Prisma, type Token } from '../generated/client.ts';
import type { Bearer, Role } from './bearer.ts';
import { hashOf, newSecret } from './secrets.ts';
import type { createdTokenSchema, newTokenSchema, tokenQuerySchema, TokenView } from './token-schemas.ts';

const MIN_SECRET_LENGTH = 32;
const NOTE_USE_EVERY_MS = 60_000;

function view(token: Token): TokenView {
  return {
    id: token.id,
    name: token.name,
    role: token.role as Role,
    servers: token.servers as string[] | null,
    plainText: token.plainText,
    createdAt: token.createdAt.toISOString(),
    revokedAt: token.revokedAt?.toISOString() ?? null,
    lastUsedAt: token.lastUsedAt?.toISOString() ?? null,
  };
}

@Injectable()
export class TokensService implements OnModuleInit {
  // A revocation is announced to every gateway. The short life covers one that missed the news.
  private readonly recent = new LRUCache<string, Bearer>({ max: 10_000, ttl: 5_000 });
  /** Tokens and sign-ins that have just ended. A look-up that began before must not bring one back. */
  private readonly ended = new LRUCache<string, true>({ max: 10_000, ttl: 60_000 });

  constructor(
    private readonly db: Database,
    private readonly bus: Bus,
  ) {}

  /** The first admin token comes from the launcher or a Secret. Once revoked, it stays revoked. */
  async onModuleInit(): Promise<void> {
    const secret = process.env.LODEWRIGHT_ADMIN_TOKEN?.trim();
    if (!secret) {
      if ((await this.db.token.count()) > 0) return;
      throw new StartError(
        `There is no token yet. Set LODEWRIGHT_ADMIN_TOKEN to ${MIN_SECRET_LENGTH} or more random characters.`,
      );
    }
    if (secret.length < MIN_SECRET_LENGTH || !/^[\x21-\x7e]+$/.test(secret)) {
      throw new StartError(
        `LODEWRIGHT_ADMIN_TOKEN must be ${MIN_SECRET_LENGTH} or more ASCII characters, with no spaces.`,
      );
    }
    const data = { id: randomUUID(), name: 'admin', role: 'admin', hash: hashOf(secret) };
    const { count } = await this.db.token.createMany({ data, skipDuplicates: true });
    if (count > 0) log.info({ token: data.id }, 'Stored the first admin token');
  }

  async bearerOf(secret: string): Promise<Bearer | null> {
    const hash = hashOf(secret);
    const cached = this.recent.get(hash);
    if (cached) return cached;
    const own = await this.db.token.findUnique({ where: { hash } });
    const signIn = own
      ? null
      : await this.db.signIn.findUnique({ where: { hash, expiresAt: { gt: new Date() } }, include: { token: true } });
    const token = own ?? signIn?.token;
    if (!token || token.revokedAt || this.ended.has(token.id) || this.ended.has(signIn?.id ?? '')) return null;
    if (Date.now() - (token.lastUsedAt?.getTime() ?? 0) > NOTE_USE_EVERY_MS) {
      const noted = this.db.token.updateMany({ where: { id: token.id }, data: { lastUsedAt: new Date() } });
      inBackground("note a token's use", noted);
    }
    const { id, role, name, servers, plainText } = view(token);
    const principal = { role, id: `token:${id}`, name, ...(plainText ? { plainText } : {}) };
    const bearer = { tokenId: id, signInId: signIn?.id, isGranted: token.clientId !== null, servers, principal };
    this.recent.set(hash, bearer);
    return bearer;
  }

  async isLive({ tokenId, signInId }: Pick<Bearer, 'tokenId' | 'signInId'>): Promise<boolean> {
    const signIns = signInId ? { some: { id: signInId, expiresAt: { gt: new Date() } } } : undefined;
    return (await this.db.token.count({ where: { id: tokenId, revokedAt: null, signIns } })) > 0;
  }

  async create(
    by: Pick<Bearer, 'tokenId'>,
    { servers, ...fields }: z.output<typeof newTokenSchema>,
    clientId?: string,
  ): Promise<z.output<typeof createdTokenSchema>> {
    const secret = newSecret('lw_');
    const token = await this.db.token.create({
      data: { id: randomUUID(), hash: hashOf(secret), servers: servers ?? undefined, clientId, ...fields },
    });
    log.info({ token: token.id, role: token.role, by: by.tokenId }, 'Created a token');
    return { ...view(token), token: secret };
  }

  async list({ order, limit, cursor }: z.output<typeof tokenQuerySchema>): Promise<Page<TokenView>> {
    const rows = await this.db.token.findMany({
      where: cursor ? { sequence: { [order === 'newest' ? 'lt' : 'gt']: BigInt(cursor) } } : {},
      orderBy: { sequence: order === 'newest' ? 'desc' : 'asc' },
      take: limit + 1,
    });
    return toPage(rows, limit, (token) => token.sequence, view);
  }

  async revoke(by: Bearer, id: string): Promise<TokenView> {
    const revoked = await this.db.$transaction(async (db) => {
      await db.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('lodewright.revoke-token'))`;
      const token = await db.token.findUnique({ where: { id } });
      if (!token) throw new Failure('not_found', 'There is no such token. GET /v1/tokens lists them.');
      const otherAdmins = { role: 'admin', revokedAt: null, servers: { equals: Prisma.DbNull }, id: { not: id } };
      if ((await db.token.count({ where: otherAdmins })) === 0) {
        throw new Failure(
          'refused',
          'This is the last admin token, and nobody could make another. Create a new one first.',
        );
      }
      return db.token.update({ where: { id }, data: { revokedAt: token.revokedAt ?? new Date() } });
    });
    log.info({ token: id, by: by.tokenId }, 'Revoked a token');
    this.forget({ id });
    this.bus.announce(tokenRevoked, PLATFORM, { id });
    return view(revoked);
  }

  @Handles(tokenRevoked)
  forget({ id }: InputOf<typeof tokenRevoked>): void {
    this.ended.set(id, true);
    for (const [hash, bearer] of [...this.recent.entries()])
      if (bearer.tokenId === id || bearer.signInId === id) this.recent.delete(hash);
  }
}
