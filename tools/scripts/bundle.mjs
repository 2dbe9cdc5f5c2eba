// Bundles the project in the working directory to dist/<project>/: src/main.ts, and each src/**/NAME.entry.ts
// (a worker or child process) as NAME.js beside it. Migrations are copied along.
import { transform } from '@swc/core';
import { build } from 'esbuild';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';

const root = resolve(import.meta.dirname, '../..');
const outdir = join(root, 'dist', basename(process.cwd()));
const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

// Nest looks for these at run time and does without them.
const optionalPeers = [
  '@grpc/*',
  '@nestjs/websockets',
  '@nestjs/websockets/*',
  'amqp-connection-manager',
  'amqplib',
  'class-transformer',
  'class-validator',
  'ioredis',
  'kafkajs',
  'mqtt',
  'pg-native',
];

// esbuild emits no decorator metadata, without which Nest injects nothing.
const decoratorMetadata = {
  name: 'decorator-metadata',
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, async ({ path }) => {
      const source = await readFile(path, 'utf8');
      if (!/^\s*@[A-Z]/m.test(source)) return undefined;
      const { code } = await transform(source, {
        filename: path,
        swcrc: false,
        sourceMaps: 'inline',
        jsc: {
          target: 'es2023',
          parser: { syntax: 'typescript', decorators: true },
          transform: { legacyDecorator: true, decoratorMetadata: true },
        },
      });
      return { contents: code, loader: 'js' };
    });
  },
};

const entries = readdirSync('src', { recursive: true }).filter((file) => file.endsWith('.entry.ts'));

await build({
  entryPoints: {
    main: 'src/main.ts',
    ...Object.fromEntries(entries.map((file) => [basename(file, '.entry.ts'), join('src', file)])),
  },
  outdir,
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node20.19',
  keepNames: true,
  // V8 keeps the whole source in memory.
  minifyWhitespace: true,
  legalComments: 'external',
  lineLimit: 200,
  sourcemap: true,
  sourcesContent: false,
  // `dependencies` holds what cannot be bundled, because it reads its own files. So do two of the benchmarks' tools.
  external: [...Object.keys(manifest.dependencies), ...optionalPeers, 'playwright-core', 'nucleation'],
  // write-file-atomic names its drafts after `__filename`, which an ES module lacks.
  define: { LODEWRIGHT_VERSION: JSON.stringify(manifest.version), __filename: 'import.meta.filename' },
  banner: {
    js: "import { createRequire as createBundleRequire } from 'node:module'; const require = createBundleRequire(import.meta.url);",
  },
  plugins: [decoratorMetadata],
  logLevel: 'warning',
});

rmSync(join(outdir, 'migrations'), { recursive: true, force: true });
if (existsSync('prisma/migrations')) cpSync('prisma/migrations', join(outdir, 'migrations'), { recursive: true });
