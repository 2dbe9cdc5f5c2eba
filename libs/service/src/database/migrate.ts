import { createHash, randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { StartError } from '../failures.ts';
import { log } from '../log.ts';

// Prisma's own table, so that Prisma's tools accept a database that this runner has migrated.
const HISTORY_TABLE = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id VARCHAR(36) PRIMARY KEY,
  checksum VARCHAR(64) NOT NULL,
  finished_at TIMESTAMPTZ,
  migration_name VARCHAR(255) NOT NULL,
  logs TEXT,
  rolled_back_at TIMESTAMPTZ,
  started_at TIMESTAMPTZ NOT NULL DEFAULT now(),
  applied_steps_count INTEGER NOT NULL DEFAULT 0
)`;

function readMigrations(folder: string): { name: string; sql: string; checksum: string }[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name)
    .sort()
    .map((name) => {
      // Git on Windows may have changed the line ends, which must not change the checksum.
      const sql = readFileSync(join(folder, name, 'migration.sql'), 'utf8').replaceAll('\r\n', '\n');
      return { name, sql, checksum: createHash('sha256').update(sql).digest('hex') };
    });
}

/** Applies what is new in `folder` to one schema, all of it or none. Replicas that start together take turns. */
export async function migrate(client: pg.ClientBase, schema: string, folder: string): Promise<void> {
  const migrations = readMigrations(folder);
  const quoted = pg.escapeIdentifier(schema);
  await client.query('BEGIN');
  try {
    await client.query('SELECT pg_advisory_xact_lock(hashtext($1))', [`lodewright.migrate.${schema}`]);
    // Creating a schema needs a right on the database even when it exists, and an ops team may not grant that.
    const found = await client.query('SELECT FROM pg_namespace WHERE nspname = $1', [schema]);
    if (!found.rowCount) await client.query(`CREATE SCHEMA ${quoted}`);
    await client.query(`SET LOCAL search_path TO ${quoted}; ${HISTORY_TABLE}`);
    const { rows } = await client.query<{ migration_name: string; checksum: string }>(
      'SELECT migration_name, checksum FROM _prisma_migrations WHERE finished_at IS NOT NULL',
    );
    const applied = new Map(rows.map((row) => [row.migration_name, row.checksum]));
    for (const { name, sql, checksum } of migrations) {
      if (applied.get(name) === checksum) continue;
      if (applied.has(name)) {
        throw new StartError(`The migration ${schema}/${name} has changed since it was applied. Restore its file.`);
      }
      await client.query(sql);
      await client.query(
        `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
         VALUES ($1, $2, $3, now(), 1)`,
        [randomUUID(), checksum, name],
      );
      log.info({ migration: name }, 'Applied a migration');
    }
    await client.query('COMMIT');
  } catch (error) {
    await client.query('ROLLBACK');
    throw error;
  }
}
