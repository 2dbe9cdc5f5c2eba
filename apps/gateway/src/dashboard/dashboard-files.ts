import { Failure } from '@lodewright/contracts';
import { readFile } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { extname, join } from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';

/** The page, and the files that it names. A file's name holds a hash of its content. */
export const DASHBOARD_PATH = /^\/(assets\/[\w-]+\.(?:js|css|svg|woff2))?(?:\?|$)/;

/** The same page, left joined to its opener. An OAuth client takes a pop-up that is cut off for one that was closed. */
export const CONSENT_PAGE = '/?consent';

const FOLDER = join(import.meta.dirname, '../dashboard');

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.woff2': 'font/woff2',
};

// With no Trusted Types policy allowed, the browser refuses every way of turning a string into markup.
const POLICY = [
  "default-src 'none'",
  ...['script', 'style', 'font', 'connect'].map((kind) => `${kind}-src 'self'`),
  // A picture is fetched with the token, which an img element cannot send.
  "img-src 'self' data:",
  ...['base-uri', 'form-action', 'frame-ancestors', 'trusted-types'].map((directive) => `${directive} 'none'`),
  "require-trusted-types-for 'script'",
].join('; ');

const loaded = new Map<string, { plain: Buffer; packed: Buffer }>();

async function load(name: string): Promise<{ plain: Buffer; packed: Buffer }> {
  const plain = await readFile(join(FOLDER, name)).catch(() => {
    const fix = name === 'index.html' ? 'It is not built. Run "npm run build".' : 'Reload the page.';
    throw new Failure('not_found', `The dashboard has no ${name}. ${fix}`);
  });
  const file = { plain, packed: await promisify(gzip)(plain, { level: 9 }) };
  // The page is read anew each time, so that a build under a running gateway leaves it naming no file that has gone.
  if (name !== 'index.html') loaded.set(name, file);
  return file;
}

export async function sendDashboardFile(request: IncomingMessage, response: ServerResponse): Promise<void> {
  if (request.method !== 'GET' && request.method !== 'HEAD')
    throw new Failure(
      'method_not_allowed',
      'This address is the dashboard. MCP is at /mcp, and /docs lists the routes.',
    );
  const name = DASHBOARD_PATH.exec(request.url ?? '')?.[1] ?? 'index.html';
  const { plain, packed } = loaded.get(name) ?? (await load(name));
  const packs =
    packed.length < plain.length && /\bgzip\b(?!;\s*q=0(?![.\d]))/.test(request.headers['accept-encoding'] ?? '');
  const body = packs ? packed : plain;
  response.appendHeader('vary', 'accept-encoding');
  response.writeHead(200, {
    'content-type': TYPES[extname(name)],
    'content-length': body.length,
    ...(packs && { 'content-encoding': 'gzip' }),
    'cache-control': name === 'index.html' ? 'no-cache' : 'public, max-age=31536000, immutable',
    'content-security-policy': POLICY,
    ...(request.url !== CONSENT_PAGE && { 'cross-origin-opener-policy': 'same-origin' }),
    'referrer-policy': 'no-referrer',
  });
  response.end(body);
}
