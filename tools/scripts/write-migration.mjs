// Writes the SQL that takes a service's committed Prisma schema to the one in the working tree:
//   node tools/scripts/write-migration.mjs memory add_goals
// It uses Prisma's WebAssembly engine, which needs neither a download nor a database.
import * as bindings from '@prisma/schema-engine-wasm/schema_engine_bg';
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './workspace.mjs';

const [service, name] = process.argv.slice(2);
if (!service || !/^\w+$/.test(name ?? '')) {
  console.error('Usage: node tools/scripts/write-migration.mjs SERVICE name_in_snake_case');
  process.exit(2);
}

const wasm = readFileSync(join(root, 'node_modules/@prisma/schema-engine-wasm/schema_engine_bg.wasm'));
const { instance } = await WebAssembly.instantiate(wasm, { './schema_engine_bg.js': bindings });
bindings.__wbg_set_wasm(instance.exports);
instance.exports.__wbindgen_start();

const path = `apps/${service}/prisma/schema.prisma`;
const schema = (content) => ({ tag: 'schemaDatamodel', files: [{ path, content }] });
const current = readFileSync(join(root, path), 'utf8');
const committed = spawnSync('git', ['show', `HEAD:${path}`], { cwd: root, encoding: 'utf8' });

// The engine wants a driver, and asks it for the server's version. Comparing two schemas needs no answer.
const ok = (value) => ({ ok: true, value });
const driver = { provider: 'postgres', adapterName: 'none', errorRegistry: {} };
const connection = {
  ...driver,
  queryRaw: async () => ok({ columnNames: [], columnTypes: [], rows: [] }),
  executeRaw: async () => ok(0),
  executeScript: async () => ok(),
  startTransaction: async () => ok(),
  dispose: async () => ok(),
};
const connect = async () => ok(connection);
const engine = await bindings.SchemaEngine.new({ datamodels: [[path, current]] }, () => {}, {
  ...driver,
  connect,
  connectToShadowDb: connect,
});
const { stdout } = await engine.diff({
  from: committed.status === 0 && name !== 'init' ? schema(committed.stdout) : { tag: 'empty' },
  to: schema(current),
  script: true,
  exitCode: null,
  filters: { externalTables: [], externalEnums: [] },
});

// Each service's tables live in its own schema, which the migration runner creates.
const sql = stdout.replace(/-- CreateSchema\nCREATE SCHEMA.*\n+/, '').replaceAll('"public".', '');
const stamp = new Date().toISOString().replace(/\D/g, '').slice(0, 14);
const migrations = join(root, 'apps', service, 'prisma/migrations');
mkdirSync(join(migrations, `${stamp}_${name}`), { recursive: true });
writeFileSync(join(migrations, `${stamp}_${name}`, 'migration.sql'), `${sql.trim()}\n`);
writeFileSync(join(migrations, 'migration_lock.toml'), 'provider = "postgresql"\n');
console.log(sql);
