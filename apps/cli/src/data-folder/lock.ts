import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { realpathSync, rmSync } from 'node:fs';
import { connect, createServer, type Server } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

export class DataFolderInUse extends Error {}

// The lock is a listening socket: the system frees it however its holder dies, and a reused pid cannot fool it.
function socketFor(dataDir: string): string {
  const name = `lodewright-${createHash('sha256').update(realpathSync(dataDir)).digest('hex').slice(0, 24)}`;
  if (process.platform === 'win32') return `\\\\.\\pipe\\${name}`;
  // Node versions differ in how they pad an abstract name, so it is given at its full length.
  return process.platform === 'linux' ? `\0${name}`.padEnd(107, '-') : join('/tmp', `${name}.sock`);
}

/** The holder's pid, an empty string if it does not tell, or null if there is no holder. */
async function askHolder(socket: string): Promise<string | null> {
  const client = connect({ path: socket, signal: AbortSignal.timeout(2_000) });
  return text(client).catch((error: NodeJS.ErrnoException) =>
    /ECONNREFUSED|ENOENT/.test(`${error.code}`) ? null : '',
  );
}

/** Holds the data folder for this process, until the returned server closes. */
export async function lockDataFolder(dataDir: string): Promise<Server> {
  const socket = socketFor(dataDir);
  for (let attempt = 1; ; attempt++) {
    const server = createServer((client) => client.on('error', () => undefined).end(String(process.pid)));
    try {
      await once(server.listen(socket), 'listening');
      return server;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    }
    const holder = await askHolder(socket);
    if (holder !== null || attempt === 3) {
      const who = holder ? ` (process ${Number(holder)})` : '';
      throw new DataFolderInUse(
        `Lodewright is already running on ${dataDir}${who}. Stop it, or give this one another --data-dir.`,
      );
    }
    if (socket.startsWith('/')) rmSync(socket, { force: true });
  }
}
