import { randomInt } from 'node:crypto';
import { connect, createServer } from 'node:net';

export const LOOPBACK = '127.0.0.1';

const handedOut = new Set<number>();

/** Null if the port can be listened on, else the system's error code. */
function tryListening(host: string, port: number): Promise<string | null> {
  return new Promise((resolve) => {
    const server = createServer((client) => client.destroy());
    server.once('error', (error: NodeJS.ErrnoException) => resolve(error.code ?? error.message));
    server.listen(port, host, () => server.close(() => resolve(null)));
  });
}

/** From below the range that systems give to outgoing connections, one of which could take it during a restart. */
export async function freePort(host = LOOPBACK): Promise<number> {
  let problem: string | null = null;
  for (let attempt = 0; attempt < 200; attempt++) {
    const port = randomInt(10_000, 32_768);
    if (handedOut.has(port)) continue;
    handedOut.add(port);
    problem = await tryListening(host, port);
    if (!problem) return port;
  }
  throw new Error(`Cannot listen on any port of ${host} (${problem}). Check that it is an address of this machine.`);
}

export async function claimPort(host: string, port: number, user: string, fix: string): Promise<number> {
  const problem = handedOut.has(port) ? 'EADDRINUSE' : await tryListening(host, port);
  handedOut.add(port);
  if (!problem) return port;
  if (problem === 'EADDRINUSE') throw new Error(`Port ${port}, for ${user}, is already in use. ${fix}`);
  if (problem === 'EACCES') throw new Error(`This user may not listen on port ${port}, for ${user}. ${fix}`);
  throw new Error(
    `Cannot listen on ${host}:${port}, for ${user} (${problem}). Check that it is this machine's address.`,
  );
}

export function acceptsConnections(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(port, LOOPBACK);
    socket.once('error', () => resolve(false));
    socket.once('connect', () => {
      socket.destroy();
      resolve(true);
    });
  });
}

/** The address at which this machine reaches a server that listens on `host`. */
export function localUrl(host: string, port: number): string {
  const reachable = host === '0.0.0.0' || host === '::' ? LOOPBACK : host;
  return `http://${reachable.includes(':') ? `[${reachable}]` : reachable}:${port}`;
}
