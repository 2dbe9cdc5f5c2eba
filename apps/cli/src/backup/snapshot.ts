import { appliedMigrations } from '@lodewright/service/migration-history';
import pg from 'pg';
import { listSchemas, listTables, qualified, type Table } from './catalogue.ts';
import { type Entry, FORMAT, FORMAT_VERSION, type Header } from './format.ts';

// A row can hold a run's whole transcript, so a batch is kept small.
const BATCH_ROWS = 200;
const AS_TEXT = { getTypeParser: () => (text: string) => text };

async function* readTable(
  client: pg.ClientBase,
  { schema, name, columns }: Table,
): AsyncGenerator<Entry & { kind: 'rows' }> {
  const names = columns.map((column) => column.name);
  const list = names.map(pg.escapeIdentifier).join(', ');
  await client.query(`DECLARE batch NO SCROLL CURSOR FOR SELECT ${list} FROM ONLY ${qualified(schema, name)}`);
  for (;;) {
    const { rows } = await client.query<(string | null)[]>({
      text: `FETCH ${BATCH_ROWS} FROM batch`,
      rowMode: 'array',
      types: AS_TEXT,
    });
    if (rows.length === 0) break;
    yield { kind: 'rows', schema, table: name, columns: names, rows };
  }
  await client.query('CLOSE batch');
}

/** Every service's data as it was at one moment. Writers are not held up. */
export async function* readSnapshot(client: pg.ClientBase): AsyncGenerator<Header | Entry> {
  // The server's own settings could round numbers, or write dates in a way that another server misreads.
  await client.query('SET DateStyle = ISO; SET IntervalStyle = postgres; SET extra_float_digits = 3');
  await client.query('BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY');
  const names = await listSchemas(client);
  if (names.length === 0) throw new Error('That database has no Lodewright data. Check DATABASE_URL and --data-dir.');
  const schemas: Header['schemas'] = {};
  for (const name of names) schemas[name] = await appliedMigrations(client, name);
  yield { format: FORMAT, version: FORMAT_VERSION, createdAt: new Date().toISOString(), schemas };

  let rows = 0;
  for (const table of await listTables(client, names)) {
    for await (const batch of readTable(client, table)) {
      rows += batch.rows.length;
      yield batch;
    }
  }
  // Their own values, not the highest id in use, so that a deleted record's id is never given out again.
  const sequences = await client.query<{ schema: string; name: string; value: string }>(
    `SELECT schemaname AS schema, sequencename AS name, last_value::text AS value FROM pg_sequences
     WHERE schemaname = ANY($1) AND last_value IS NOT NULL`,
    [names],
  );
  for (const sequence of sequences.rows) yield { kind: 'sequence', ...sequence };
  await client.query('COMMIT');
  yield { kind: 'end', rows };
}
