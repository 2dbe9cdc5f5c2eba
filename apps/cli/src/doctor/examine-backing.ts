import { causeOf, fault, type Finding, ok } from '@lodewright/config';
import { Identity, natsOptions } from '@lodewright/service';
import { connect } from '@nats-io/transport-node';
import pg from 'pg';
import { existingCluster } from '../backing/postgres.ts';
import { defaultCacheDir } from '../programs/cache.ts';
import { obtain } from '../programs/obtain.ts';
import type { SearchContext, ProgramSpec } from '../programs/program.ts';
import { natsSpec, postgresSpec } from '../programs/specs.ts';

const TIMEOUT_MS = 5_000;

/** It fetches nothing. */
async function examineProgram(check: string, spec: ProgramSpec, env: NodeJS.ProcessEnv): Promise<Finding> {
  const { signal } = new AbortController();
  const context: SearchContext = { env, cacheDir: defaultCacheDir(env), usualFolders: true, say: () => {}, signal };
  try {
    const { path, version } = await obtain({ ...spec, sources: [] }, context);
    return ok(check, `Version ${version.join('.')} is at ${path}.`);
  } catch (error) {
    const source = spec.sources.find((each) => each.available(context));
    return source
      ? ok(check, `It is not installed, so the first start fetches it from ${source.name}.`)
      : fault(check, causeOf(error));
  }
}

export async function examineNats(env: NodeJS.ProcessEnv): Promise<Finding> {
  if (!env.NATS_URL) return examineProgram('nats', natsSpec(), env);
  try {
    const nats = await connect({ ...natsOptions(env, new Identity('gateway', null, null)), reconnect: false });
    const { jetstream, version } = nats.info ?? {};
    await nats.close();
    return jetstream
      ? ok('nats', `Version ${version} answers at NATS_URL.`)
      : fault('nats', 'The server at NATS_URL has no JetStream. Start it with:', 'nats-server --jetstream');
  } catch (error) {
    return fault(
      'nats',
      `NATS_URL does not work (${causeOf(error)}). Correct it, or unset it to have NATS started for you.`,
    );
  }
}

export async function examinePostgres(env: NodeJS.ProcessEnv, dataDir: string): Promise<Finding> {
  if (!env.DATABASE_URL) return examineProgram('postgres', postgresSpec(existingCluster(dataDir)), env);
  let client: pg.Client | undefined;
  try {
    client = new pg.Client({ connectionString: env.DATABASE_URL, connectionTimeoutMillis: TIMEOUT_MS });
    await client.connect();
    const { rows } = await client.query<{ major: number; creates: boolean; database: string; role: string }>(
      `SELECT current_setting('server_version_num')::int / 10000 AS major, quote_ident(current_database()) AS database,
        has_database_privilege(current_database(), 'CREATE') AS creates, quote_ident(current_user) AS role`,
    );
    const [{ major = 0, creates = false, database = '', role = '' } = {}] = rows;
    const spec = postgresSpec(null);
    if (!spec.accepts([major])) return fault('postgres', `DATABASE_URL names Postgres ${major}. Use ${spec.title}.`);
    return creates
      ? ok('postgres', `Version ${major} answers at DATABASE_URL.`)
      : fault(
          'postgres',
          'The user in DATABASE_URL may not create schemas. Have its owner run:',
          `GRANT CREATE ON DATABASE ${database} TO ${role};`,
        );
  } catch (error) {
    return fault(
      'postgres',
      `DATABASE_URL does not work (${causeOf(error)}). Correct it, or unset it to have Postgres started for you.`,
    );
  } finally {
    await client?.end();
  }
}
