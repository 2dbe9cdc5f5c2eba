// The command line restores backups with this file, so it must import neither Nest nor the services' log.
import { createHash, randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';

export interface Migration {
  name: string;
  sql: string;
  checksum: string;
}

// Prisma's own table, so that Prisma's tools accept a database that this runner has migrated.
export const HISTORY_TABLE = '_prisma_migrations';
const CREATE_HISTORY = `CREATE TABLE IF NOT EXISTS ${HISTORY_TABLE} (
  id VARCHAR(36) PRIMARY KEY,
  checksum VARCHAR(64) NOT NULL,
  finished_at TIMESTAMPTZ,
  migration_name VARCHAR(255) NOT NULL,
  logs TEXT,
  rolled_back_at TIMESTAMPTZ,
  started_at TIMESTAMPTZ NOT NULL DEFAULT now(),
  applied_steps_count INTEGER NOT NULL DEFAULT 0
)`;

export function readMigrations(folder: string): Migration[] {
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

/** Waits until nobody else migrates the schema, and keeps them out until the caller's transaction ends. */
export async function lockSchema(client: pg.ClientBase, schema: string): Promise<void> {
  await client.query('SELECT pg_advisory_xact_lock(hashtext($1))', [`lodewright.migrate.${schema}`]);
}

/** Creates the schema if need be, and makes it the one that the caller's transaction migrates. */
export async function enterSchema(client: pg.ClientBase, schema: string): Promise<void> {
  const quoted = pg.escapeIdentifier(schema);
  await lockSchema(client, schema);
  // Creating a schema needs a right on the database even when it exists, and an ops team may not grant that.
  const found = await client.query('SELECT FROM pg_namespace WHERE nspname = $1', [schema]);
  if (!found.rowCount) await client.query(`CREATE SCHEMA ${quoted}`);
  await client.query(`SET LOCAL search_path TO ${quoted}; ${CREATE_HISTORY}`);
}

export async function appliedMigrations(client: pg.ClientBase, schema: string): Promise<Omit<Migration, 'sql'>[]> {
  const { rows } = await client.query<Omit<Migration, 'sql'>>(
    `SELECT migration_name AS name, checksum FROM ${pg.escapeIdentifier(schema)}.${HISTORY_TABLE}
     WHERE finished_at IS NOT NULL ORDER BY migration_name COLLATE "C"`,
  );
  return rows;
}

/** Applies it to the schema that was last entered. */
export async function applyMigration(client: pg.ClientBase, { name, sql, checksum }: Migration): Promise<void> {
  await client.query(sql);
  await client.query(
    `INSERT INTO ${HISTORY_TABLE} (id, checksum, migration_name, finished_at, applied_steps_count)
     VALUES ($1, $2, $3, now(), 1)`,
    [randomUUID(), checksum, name],
  );
}
