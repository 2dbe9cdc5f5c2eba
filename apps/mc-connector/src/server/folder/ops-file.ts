import { normaliseUuid } from '@lodewright/minecraft';
import { join } from 'node:path';
import pRetry from 'p-retry';
import { z } from 'zod';
import { FolderError, readTextFile } from './text-file.ts';

/** The server rewrites the file in place, so a read can catch it half written. */
const REREADS = { retries: 4, minTimeout: 60, factor: 1 };

const opEntry = z.object({ uuid: z.string(), level: z.coerce.number().default(0) });

/** Each operator's level, by UUID. Like the server, it skips an entry with no valid UUID. */
export function readOperatorLevels(directory: string): Promise<Map<string, number>> {
  return pRetry(async (attempt) => {
    const text = await readTextFile(join(directory, 'ops.json'));
    const staysEmpty = attempt > REREADS.retries && text?.trim() === '';
    const entries = text === undefined || staysEmpty ? [] : parseList(text);
    if (entries) return new Map(entries.flatMap(toLevel));
    throw new FolderError(
      "ops.json is not a valid JSON list. Correct it, or run op NAME in the server's console to have it written afresh.",
    );
  }, REREADS);
}

function parseList(text: string): unknown[] | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function toLevel(value: unknown): [string, number][] {
  const entry = opEntry.safeParse(value).data;
  const uuid = entry && normaliseUuid(entry.uuid);
  return uuid ? [[uuid, entry.level]] : [];
}
