import { HISTORY_TABLE } from '@lodewright/service/migration-history';
import pg from 'pg';

export interface Table {
  schema: string;
  name: string;
  /** Without the generated ones, which Postgres computes again. */
  columns: { name: string; type: string }[];
}

export const qualified = (schema: string, name: string): string =>
  `${pg.escapeIdentifier(schema)}.${pg.escapeIdentifier(name)}`;

/** Those that a service has migrated. */
export async function listSchemas(client: pg.ClientBase): Promise<string[]> {
  const { rows } = await client.query<{ name: string }>(
    `SELECT nspname AS name FROM pg_namespace n JOIN pg_class c ON c.relnamespace = n.oid AND c.relname = $1
     WHERE starts_with(nspname, 'lodewright_') ORDER BY 1`,
    [HISTORY_TABLE],
  );
  return rows.map(({ name }) => name);
}

export async function listTables(client: pg.ClientBase, schemas: string[]): Promise<Table[]> {
  const { rows } = await client.query<Table>(
    `SELECT nspname AS schema, relname AS name,
       json_agg(json_build_object('name', attname, 'type', format_type(atttypid, atttypmod)) ORDER BY attnum) AS columns
     FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace JOIN pg_attribute ON attrelid = c.oid
     WHERE nspname = ANY($1) AND relkind = 'r' AND relname <> $2 AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
     GROUP BY 1, 2 ORDER BY 1, 2`,
    [schemas, HISTORY_TABLE],
  );
  return rows;
}

export async function listForeignKeys(
  client: pg.ClientBase,
  schemas: string[],
): Promise<{ table: string; name: string; definition: string }[]> {
  const { rows } = await client.query<{ table: string; name: string; definition: string }>(
    `SELECT conrelid::regclass::text AS table, quote_ident(conname) AS name, pg_get_constraintdef(c.oid) AS definition
     FROM pg_constraint c JOIN pg_namespace n ON n.oid = connamespace
     WHERE contype = 'f' AND conparentid = 0 AND nspname = ANY($1)`,
    [schemas],
  );
  return rows;
}
