import { parseProperties } from '@lodewright/minecraft';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

interface AttachedServer {
  game: { port: number; version: string; directory: string };
  env: Record<string, string>;
}

function attach(directory: string, version: string): AttachedServer {
  const port = Number(parseProperties(readFileSync(join(directory, 'server.properties'), 'utf8')).get('server-port'));
  const env = {
    LODEWRIGHT_SERVERS__DEFAULT__DIRECTORY: directory,
    LODEWRIGHT_SERVERS__DEFAULT__TRUST_OFFLINE_NAMES: 'true',
  };
  return { game: { port, version, directory }, env };
}

const { E2E_SERVER_DIR: directory, E2E_SERVER_VERSION: version = '1.21.4' } = process.env;

/**
 * A running server that takes the practice server's place: on 127.0.0.1, in offline mode, with a new flat world, and
 * with Steve as its operator. The tests change its world, so it serves one file of them.
 */
export const attachedServer = directory ? attach(directory, version) : undefined;
