import { SERVICE_NAMES } from '@lodewright/contracts';
import {
  applyMigration,
  enterSchema,
  lockSchema,
  type Migration,
  readMigrations,
} from '@lodewright/service/migration-history';
import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import pg from 'pg';
import { resolveDataDir } from '../data-folder/connection.ts';
import { bundleOf } from '../service/bundles.ts';
import type { BackupFlags } from './backup.ts';
import { restoreBuckets } from './buckets.ts';
import { listSchemas, listTables, qualified } from './catalogue.ts';
import { type Header, verifyBackup } from './format.ts';
import { loadRows } from './load-rows.ts';
import { withStoresToReplace } from './stores.ts';
import { keepRevocations, readTokens } from './tokens.ts';

/** This release's copy of each migration that the backup names, by schema. No SQL is ever taken from the file. */
function migrationsFor(header: Header, path: string): Map<string, Migration[]> {
  const known = SERVICE_NAMES.map((service) => join(dirname(bundleOf(service)), 'migrations'))
    .filter((folder) => existsSync(folder))
    .flatMap(readMigrations);
  const find = (schema: string, { name, checksum }: Omit<Migration, 'sql'>): Migration => {
    const found = known.find((migration) => migration.name === name && migration.checksum === checksum);
    if (found) return found;
    throw new Error(
      `${path} comes from a newer release of Lodewright, or an altered one: this one lacks the migration ${JSON.stringify(`${schema}/${name}`)}. Upgrade, then restore it.`,
    );
  };
  return new Map(
    Object.entries(header.schemas).map(([schema, applied]) => [schema, applied.map((one) => find(schema, one))]),
  );
}

async function requireNoServices(client: pg.ClientBase): Promise<void> {
  // A service names its connections after its schema.
  const { rows } = await client.query<{ name: string }>(
    `SELECT DISTINCT application_name AS name FROM pg_stat_activity
     WHERE datname = current_database() AND starts_with(application_name, 'lodewright_') ORDER BY 1`,
  );
  if (rows.length === 0) return;
  throw new Error(
    `Services are connected to that database (${rows.map(({ name }) => name).join(', ')}). Stop them, then restore.`,
  );
}

async function requireNoData(client: pg.ClientBase, schemas: string[]): Promise<void> {
  for (const { schema, name } of await listTables(client, schemas)) {
    const { rowCount } = await client.query(`SELECT FROM ${qualified(schema, name)} LIMIT 1`);
    if (rowCount)
      throw new Error(
        `That database already has data, in ${schema}.${name}. Add --force to replace all of it, or restore into another --data-dir.`,
      );
  }
}

/** Replaces every service's data in one transaction. Migrations newer than the backup are left to the services. */
export async function restore(file: string, flags: BackupFlags & { keepTokens?: boolean }): Promise<void> {
  const path = resolve(file);
  const header = await verifyBackup(path);
  const migrations = migrationsFor(header, path);
  const { hasBuckets } = header;
  const notes: string[] = [];
  const rows = await withStoresToReplace(resolveDataDir(flags.dataDir), hasBuckets, async ({ client, nats }) => {
    await client.query('BEGIN');
    // A service that starts meanwhile waits at its migration.
    for (const schema of [...migrations.keys()].sort()) await lockSchema(client, schema);
    await requireNoServices(client);
    const existing = await listSchemas(client);
    if (!flags.force) await requireNoData(client, existing);
    const tokens = await readTokens(client);
    for (const schema of existing) await client.query(`DROP SCHEMA ${pg.escapeIdentifier(schema)} CASCADE`);
    for (const [schema, ofSchema] of migrations) {
      await enterSchema(client, schema);
      for (const migration of ofSchema) await applyMigration(client, migration);
    }
    const loaded = await loadRows(client, [...migrations.keys()], path);
    const revoked = await keepRevocations(client, tokens, flags.keepTokens ?? false);
    if (revoked > 0)
      notes.push(
        `${revoked} of its tokens are now revoked, since nothing here shows that they were still valid. Make new ones, or, if none has been revoked since the backup, restore again with --force --keep-tokens.`,
      );
    await client.query('COMMIT');
    if (hasBuckets && !nats) notes.push('Its undo journal and items were left out. Set NATS_URL to restore them.');
    if (nats)
      await restoreBuckets(nats, path).catch((error: Error) => {
        throw new Error(
          `The database is restored, but NATS did not take the undo journal (${error.message}). Check that its user may write to JetStream, and restore again with --force.`,
        );
      });
    return loaded;
  }).catch((error: unknown) => {
    if (!(error instanceof pg.DatabaseError)) throw error;
    throw new Error(
      `Postgres refused the restore (${error.message}), and nothing was changed. Check that its user may create and drop the lodewright_ schemas, and that it has space.`,
    );
  });
  console.log(`Restored ${rows} rows from ${path}. Lodewright can be started now.`);
  for (const note of notes) console.log(note);
}
