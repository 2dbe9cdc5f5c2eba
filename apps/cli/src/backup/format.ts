import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { z } from 'zod';

export const FORMAT = 'lodewright-backup';
export const FORMAT_VERSION = 2;
const OPENING = `{"format":"${FORMAT}"`;

const headerSchema = z.object({
  format: z.literal(FORMAT),
  version: z.number(),
  createdAt: z.string(),
  schemas: z.record(
    z.string().regex(/^lodewright_\w+$/),
    z.array(z.object({ name: z.string(), checksum: z.string() })),
  ),
});

const entrySchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('rows'),
    schema: z.string(),
    table: z.string(),
    columns: z.array(z.string()),
    /** Each value is Postgres's own text for it, which loses nothing of any type. */
    rows: z.array(z.array(z.string().nullable())),
  }),
  z.object({ kind: z.literal('sequence'), schema: z.string(), name: z.string(), value: z.string() }),
  // From version 2: one server's JetStream bucket, and after it each of its keys.
  z.object({ kind: z.literal('bucket'), server: z.string().regex(/^[\w-]+$/), id: z.string() }),
  z.object({ kind: z.literal('key'), key: z.string().regex(/^[\w=/.-]+$/), value: z.string() }),
  z.object({ kind: z.literal('end'), rows: z.number() }),
]);

/** A backup is gzipped lines of JSON: the header, then entries, of which the last is the end mark. */
export type Header = z.infer<typeof headerSchema>;
export type Entry = z.infer<typeof entrySchema>;

class UnusableBackup extends Error {}

const foreign = (path: string): Error =>
  new UnusableBackup(`${path} is not a Lodewright backup. Name a file that "lodewright backup" wrote.`);
const damaged = (path: string): Error =>
  new UnusableBackup(`${path} is cut short or damaged. Copy it again, or use another backup.`);

function explain(path: string, error: unknown): Error {
  if (error instanceof UnusableBackup) return error;
  const { code, syscall, message } = error as NodeJS.ErrnoException;
  if (syscall) return new Error(`${path} cannot be read (${code}). Check its name and its permissions.`);
  return message === 'incorrect header check' ? foreign(path) : damaged(path);
}

// Not `readline`, which also breaks lines at U+2028, a character that JSON leaves as it is.
async function* readLines(path: string): AsyncGenerator<string> {
  const text = pipeline(createReadStream(path), createGunzip(), () => undefined).setEncoding('utf8');
  let [opening, unfinished] = ['', ''];
  for await (const chunk of text as AsyncIterable<string>) {
    opening += chunk.slice(0, OPENING.length - opening.length);
    if (!OPENING.startsWith(opening)) throw foreign(path);
    const [first = '', ...others] = chunk.split('\n');
    const lines = [unfinished + first, ...others];
    unfinished = lines.pop() ?? '';
    yield* lines;
  }
}

function parseHeader(path: string, line: string): Header {
  const header = JSON.parse(line) as { version: number };
  if (header.version <= FORMAT_VERSION) return headerSchema.parse(header);
  throw new UnusableBackup(`${path} comes from a newer release of Lodewright. Upgrade, then restore it.`);
}

/** Streams a backup. It ends without an error only if the whole file was sound. */
export async function* readBackup(path: string): AsyncGenerator<Header | Entry> {
  let [header, rows, ended] = [null as Header | null, 0, false];
  try {
    for await (const line of readLines(path)) {
      if (!header) {
        yield (header = parseHeader(path, line));
        continue;
      }
      const entry = entrySchema.parse(JSON.parse(line));
      if (ended || ('schema' in entry && !Object.hasOwn(header.schemas, entry.schema))) throw damaged(path);
      if (entry.kind === 'rows') rows += entry.rows.length;
      if (entry.kind === 'end') ended = entry.rows === rows;
      yield entry;
    }
  } catch (error) {
    throw explain(path, error);
  }
  if (!ended) throw damaged(path);
}

/** Reads the file to its end, so that a bad one is refused before any database is started or touched. */
export async function verifyBackup(path: string): Promise<Header & { hasBuckets: boolean }> {
  let header: Header | undefined;
  let hasBuckets = false;
  for await (const part of readBackup(path)) {
    if ('format' in part) header = part;
    else hasBuckets ||= part.kind === 'bucket';
  }
  if (!header) throw damaged(path);
  return { ...header, hasBuckets };
}
