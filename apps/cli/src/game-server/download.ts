import { createHash } from 'node:crypto';
import { z } from 'zod';

const MAX_LIST_BYTES = 32 * 1024 * 1024;
export const MAX_JAR_BYTES = 512 * 1024 * 1024;
const QUIET_LIMIT_MS = 60_000;

/** One build of a server, as its makers describe it. */
export const serverBuild = z.object({
  version: z.string(),
  url: z.string(),
  hash: z.object({ algorithm: z.enum(['sha1', 'sha256']), hex: z.string() }),
  /** The oldest major version of Java that runs it. */
  java: z.number(),
  /** Something that its user should know before running it. */
  caution: z.string().optional(),
});
export type ServerBuild = z.output<typeof serverBuild>;

export interface Client {
  env: NodeJS.ProcessEnv;
  userAgent: string;
  signal: AbortSignal;
}

export const hasHash = (bytes: Buffer, { algorithm, hex }: ServerBuild['hash']): boolean =>
  createHash(algorithm).update(bytes).digest('hex') === hex.toLowerCase();

export async function download(url: string, { userAgent, signal }: Client, maxBytes = MAX_LIST_BYTES): Promise<Buffer> {
  const quiet = new AbortController();
  const timer = setTimeout(() => quiet.abort(new Error(`nothing came for ${QUIET_LIMIT_MS / 1000} s`)), QUIET_LIMIT_MS);
  try {
    const headers = { 'user-agent': userAgent };
    const response = await fetch(url, { headers, signal: AbortSignal.any([signal, quiet.signal]) });
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    const pieces: Uint8Array[] = [];
    let size = 0;
    for await (const piece of (response.body ?? []) as AsyncIterable<Uint8Array>) {
      if ((size += piece.length) > maxBytes) throw new Error(`it is over ${maxBytes / 2 ** 20} MB`);
      pieces.push(piece);
      timer.refresh();
    }
    return Buffer.concat(pieces);
  } catch (error) {
    const { message, cause } = error as Error;
    const reason = cause instanceof Error ? cause.message : message;
    throw new Error(`Could not download ${url} (${reason}). Check the network, and start again.`, { cause: error });
  } finally {
    clearTimeout(timer);
  }
}

export function parseAnswer<Answer>(bytes: Buffer, schema: z.ZodType<Answer>, url: string): Answer {
  try {
    return schema.parse(JSON.parse(bytes.toString()));
  } catch (cause) {
    throw new Error(
      `${url} answered in a format that this Lodewright does not know. Update Lodewright, or run the server yourself and give --server-dir.`,
      { cause },
    );
  }
}
