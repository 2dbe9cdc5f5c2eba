import { normaliseUuid } from '@lodewright/minecraft';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { FolderError, readTextFile } from './text-file.ts';

const ATTEMPTS = 5;
const RETRY_MS = 60;

const opEntry = z.object({ uuid: z.string(), level: z.coerce.number().default(0) });

/** Each operator's level, by UUID. Like the server, it skips an entry with no valid UUID. */
export async function readOperatorLevels(directory: string): Promise<Map<string, number>> {
  for (let attempt = 1; ; attempt++) {
    const text = await readTextFile(join(directory, 'ops.json'));
    const entries = text === undefined ? [] : parseList(text);
    if (entries) return new Map(entries.flatMap(toLevel));
    // The server rewrites the file in place, so a read can catch it half written.
    if (attempt < ATTEMPTS) await sleep(RETRY_MS);
    else if (text?.trim() === '') return new Map();
    else {
      throw new FolderError(
        "ops.json is not a valid JSON list. Correct it, or run op NAME in the server's console to have it written afresh.",
      );
    }
  }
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
