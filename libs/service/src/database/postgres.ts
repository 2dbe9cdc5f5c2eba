import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { retryForever, StartError } from '../failures.ts';
import { log } from '../log.ts';
import { migrate } from './migrate.ts';

/** For a query, and before it for a free connection: a burst of 100 runs on busy cores queues for over 5 s. */
const WAIT_MS = 15_000;

/**
 * This service's connection to its own schema. Give `prismaOptions` to its Prisma client. Give no query a `name`:
 * behind PgBouncer, the next transaction may reach a connection that has not prepared it.
 */
export class Postgres {
  readonly prismaOptions: { adapter: PrismaPg; transactionOptions: { maxWait: number } };

  private constructor(
    readonly pool: pg.Pool,
    schema: string,
  ) {
    this.prismaOptions = { adapter: new PrismaPg(pool, { schema }), transactionOptions: { maxWait: WAIT_MS } };
  }

  /** Waits for the database, then migrates the schema. */
  static async open(url: string | undefined, schema: string, migrations: string): Promise<Postgres> {
    if (!url) {
      throw new StartError('DATABASE_URL is not set. Set it to postgres://user:password@host:5432/database.');
    }
    const connection = { connectionString: url, application_name: schema, connectionTimeoutMillis: 5_000 };
    const client = await retryForever('connect to Postgres at DATABASE_URL', async () => {
      const attempt = new pg.Client(connection);
      await attempt.connect();
      return attempt;
    });
    try {
      await migrate(client, schema, migrations);
    } finally {
      await client.end();
    }
    const pool = new pg.Pool({
      ...connection,
      max: 10,
      connectionTimeoutMillis: WAIT_MS,
      query_timeout: WAIT_MS,
      keepAlive: true,
      // A replica that freezes in a transaction would hold its locks against the others. PgBouncer refuses this as a
      // parameter of the connection.
      // eslint-disable-next-line @typescript-eslint/no-misused-promises -- the pool awaits it, though its types do not say so
      onConnect: (connected) => connected.query('SET idle_in_transaction_session_timeout = 5000'),
    });
    // Otherwise a connection that dies while it is lent out ends the process.
    pool.on('connect', (connected) => connected.on('error', () => undefined));
    pool.on('error', (error) => log.warn(`Lost a connection to Postgres: ${error.message}`));
    return new Postgres(pool, schema);
  }

  async answers(): Promise<boolean> {
    return this.pool.query('SELECT 1').then(
      () => true,
      () => false,
    );
  }
}
