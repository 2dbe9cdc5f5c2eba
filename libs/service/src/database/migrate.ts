import type pg from 'pg';
import { StartError } from '../failures.ts';
import { log } from '../log.ts';
import { appliedMigrations, applyMigration, enterSchema, readMigrations } from './migration-history.ts';

/** Applies what is new in `folder` to one schema, all of it or none. Replicas that start together take turns. */
export async function migrate(client: pg.ClientBase, schema: string, folder: string): Promise<void> {
  const migrations = readMigrations(folder);
  await client.query('BEGIN');
  try {
    await enterSchema(client, schema);
    const applied = new Map((await appliedMigrations(client, schema)).map(({ name, checksum }) => [name, checksum]));
    for (const migration of migrations) {
      const { name, checksum } = migration;
      if (applied.get(name) === checksum) continue;
      if (applied.has(name)) {
        throw new StartError(`The migration ${schema}/${name} has changed since it was applied. Restore its file.`);
      }
      await applyMigration(client, migration);
      log.info({ migration: name }, 'Applied a migration');
    }
    await client.query('COMMIT');
  } catch (error) {
    await client.query('ROLLBACK');
    throw error;
  }
}
