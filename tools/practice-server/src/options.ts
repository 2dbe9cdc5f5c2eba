import { resolve } from 'node:path';
import { parseArgs } from 'node:util';

/** The server checks no accounts, so it is never reachable from another machine. */
export const HOST = '127.0.0.1';

export interface Options {
  directory: string;
  port: number;
  rconPort: number;
  /** Undefined leaves the choice to the server. */
  version: string | undefined;
  world: 'survival' | 'flat';
  /** A world that the game saved, to be opened on a copy. */
  worldFolder: string | undefined;
  seed: bigint;
  operators: 'everyone' | string[];
  neverOp: string[];
}

export function parseOptions(args: string[]): Options {
  const { values } = parseArgs({
    // parseArgs would take a negative seed for another flag.
    args: args.flatMap((arg, i) => (arg === '--seed' ? [] : [args[i - 1] === '--seed' ? `--seed=${arg}` : arg])),
    options: {
      directory: { type: 'string' },
      port: { type: 'string' },
      'rcon-port': { type: 'string' },
      version: { type: 'string' },
      world: { type: 'string', default: 'survival' },
      seed: { type: 'string', default: '1' },
      operators: { type: 'string', default: 'everyone' },
      'never-op': { type: 'string', default: 'Lodewright' },
    },
  });
  if (!values.directory) throw new Error('--directory is required.');
  if (!values.world) throw new Error("--world must be survival, flat or a world's folder.");
  if (!/^-?\d+$/.test(values.seed)) throw new Error('--seed must be a whole number.');
  return {
    directory: resolve(values.directory),
    port: port('--port', values.port),
    rconPort: port('--rcon-port', values['rcon-port']),
    version: values.version,
    world: values.world === 'flat' ? 'flat' : 'survival',
    worldFolder: values.world === 'flat' || values.world === 'survival' ? undefined : resolve(values.world),
    seed: BigInt.asIntN(64, BigInt(values.seed)),
    operators: values.operators === 'everyone' ? 'everyone' : names(values.operators),
    neverOp: names(values['never-op']),
  };
}

function port(flag: string, text: string | undefined): number {
  const value = Number(text);
  if (!Number.isInteger(value) || value < 1 || value > 65535)
    throw new Error(`${flag} must be a port from 1 to 65535.`);
  return value;
}

function names(text: string): string[] {
  return text
    .split(',')
    .map((name) => name.trim())
    .filter(Boolean);
}
