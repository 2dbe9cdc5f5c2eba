import { Postgres } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { type Prisma, PrismaClient } from './generated/client.ts';

@Injectable()
export class Database extends PrismaClient {
  constructor(postgres: Postgres) {
    super(postgres.prismaOptions);
  }

  /** A transaction that is a world's only writer, so that limits hold and no change is made to a stale row. */
  writing<Result>(worldId: string, work: (db: Prisma.TransactionClient) => Promise<Result>): Promise<Result> {
    return this.$transaction(
      async (db) => {
        await db.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${`lodewright.memory.${worldId}`}))`;
        return work(db);
      },
      { maxWait: 8_000, timeout: 8_000 },
    );
  }
}
