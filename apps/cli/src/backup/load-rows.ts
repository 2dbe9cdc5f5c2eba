import pg from 'pg';
import { listForeignKeys, listTables, qualified, type Table } from './catalogue.ts';
import { type Entry, readBackup } from './format.ts';

async function insert(client: pg.ClientBase, tables: Table[], batch: Entry & { kind: 'rows' }): Promise<void> {
  const table = tables.find(({ schema, name }) => schema === batch.schema && name === batch.table);
  const values = batch.columns.map((name, index) => {
    const type = table?.columns.find((column) => column.name === name)?.type;
    if (type) return `(fields ->> ${index})::${type}`;
    throw new Error(
      `The backup has the column ${JSON.stringify(`${batch.schema}.${batch.table}.${name}`)}, which no migration makes. Drop it from the source database, and back up again.`,
    );
  });
  await client.query(
    `INSERT INTO ${qualified(batch.schema, batch.table)} (${batch.columns.map(pg.escapeIdentifier).join(', ')})
     OVERRIDING SYSTEM VALUE SELECT ${values.join(', ')} FROM jsonb_array_elements($1) AS fields`,
    [JSON.stringify(batch.rows)],
  );
}

/** Fills freshly migrated schemas from a backup, in the caller's transaction. Returns the number of rows. */
export async function loadRows(client: pg.ClientBase, schemas: string[], path: string): Promise<number> {
  // With no schema of ours on the path, the catalogue gives every name in full.
  await client.query('SET LOCAL search_path TO pg_catalog');
  const tables = await listTables(client, schemas);
  const names = tables.map(({ schema, name }) => qualified(schema, name));
  // Rows come in any order, so foreign keys are checked at the end. Unlike switching them off, this needs no superuser.
  const keys = await listForeignKeys(client, schemas);
  for (const { table, name } of keys) await client.query(`ALTER TABLE ${table} DROP CONSTRAINT ${name}`);
  // What a migration or a trigger would insert is in the backup already.
  for (const name of names) await client.query(`ALTER TABLE ${name} DISABLE TRIGGER USER; TRUNCATE ${name}`);

  let rows = 0;
  for await (const part of readBackup(path)) {
    if ('format' in part) continue;
    if (part.kind === 'rows') await insert(client, tables, part);
    else if (part.kind === 'end') rows = part.rows;
    else if (part.kind === 'sequence')
      await client.query('SELECT setval($1, $2)', [qualified(part.schema, part.name), part.value]);
  }

  for (const { table, name, definition } of keys)
    await client.query(`ALTER TABLE ${table} ADD CONSTRAINT ${name} ${definition}`);
  for (const name of names) await client.query(`ALTER TABLE ${name} ENABLE TRIGGER USER; ANALYZE ${name}`);
  return rows;
}
