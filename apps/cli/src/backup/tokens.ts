import type pg from 'pg';

const TOKENS = 'lodewright_gateway.tokens';
const SIGN_INS = 'lodewright_gateway.sign_ins';
const COLUMNS = 'id, name, hash, role, servers, plain_text, created_at, revoked_at';

const exists = async (client: pg.ClientBase, table: string): Promise<boolean> =>
  (await client.query('SELECT FROM pg_class WHERE oid = to_regclass($1)', [table])).rowCount === 1;

/** The tokens as they are before a restore, as JSON. */
export async function readTokens(client: pg.ClientBase): Promise<string> {
  if (!(await exists(client, TOKENS))) return '[]';
  const { rows } = await client.query<{ tokens: string }>(
    `SELECT coalesce(json_agg(t ORDER BY sequence), '[]')::text AS tokens FROM ${TOKENS} t`,
  );
  return rows[0]?.tokens ?? '[]';
}

/**
 * A backup cannot know what was revoked after it. So a restored token works only if it worked just before the restore,
 * or, with `keepUnknown`, was not known then. Returns how many it revoked for being unknown.
 */
export async function keepRevocations(client: pg.ClientBase, before: string, keepUnknown: boolean): Promise<number> {
  if (!(await exists(client, TOKENS))) return 0;
  const earlier = `json_populate_recordset(NULL::${TOKENS}, $1)`;
  await client.query(
    `UPDATE ${TOKENS} t SET revoked_at = e.revoked_at FROM ${earlier} e WHERE e.hash = t.hash AND e.revoked_at IS NOT NULL`,
    [before],
  );
  // Their hashes go too. The gateway then takes its LODEWRIGHT_ADMIN_TOKEN as new, so that nobody is locked out.
  const unknown = keepUnknown
    ? null
    : await client.query(
        `UPDATE ${TOKENS} SET revoked_at = now(), hash = 'restored:' || id
         WHERE revoked_at IS NULL AND hash NOT IN (SELECT hash FROM ${earlier})`,
        [before],
      );
  // One that is newer than the backup must stay on record, or the gateway would take it as new in the same way.
  await client.query(
    `INSERT INTO ${TOKENS} (${COLUMNS}) SELECT ${COLUMNS} FROM ${earlier} WHERE revoked_at IS NOT NULL ON CONFLICT DO NOTHING`,
    [before],
  );
  // Signing out and using a link leave no record to go by.
  if (await exists(client, SIGN_INS)) await client.query(`DELETE FROM ${SIGN_INS}`);
  return unknown?.rowCount ?? 0;
}
