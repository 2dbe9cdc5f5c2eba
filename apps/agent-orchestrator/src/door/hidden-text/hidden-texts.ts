import { Failure } from '@lodewright/contracts';
import { storable } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { createHash } from 'node:crypto';
import { Database } from '../../database/database.ts';
import { expandTags, markedTexts, replaceMarked, tagFor, tagNumbersIn } from './hiding.ts';

const MAX_TAGS_PER_CONTEXT = 100_000;

const hashOf = (text: string): string => createHash('sha256').update(text, 'utf16le').digest('base64url');

/** Each context's table of tags. It lives in Postgres, so that every replica gives equal text the same tag. */
@Injectable()
export class HiddenTexts {
  constructor(private readonly db: Database) {}

  /** Turns every marked span in a value into a tag. */
  async hide<Value>(contextId: string, value: Value): Promise<Value> {
    const texts = markedTexts(value);
    const numbers = texts.length > 0 ? await this.number(contextId, texts) : new Map<string, number>();
    return replaceMarked(value, (text) => tagFor(numbers.get(hashOf(text)) ?? 0));
  }

  /** The text of each tag that appears in `text`. Tags that this context never gave out are left out. */
  async lookUp(contextId: string, text: string): Promise<Record<string, string>> {
    const numbers = tagNumbersIn(text).slice(0, 30_000);
    if (numbers.length === 0) return {};
    const rows = await this.db.hiddenText.findMany({ where: { contextId, number: { in: numbers } } });
    return Object.fromEntries(rows.map((row) => [tagFor(row.number), row.text]));
  }

  /** For people only: the text with each tag's own text back in its place, marked as outside text. */
  async expand(contextId: string, text: string): Promise<string> {
    return expandTags(text, await this.lookUp(contextId, text));
  }

  private number(contextId: string, texts: string[]): Promise<Map<string, number>> {
    const entries = texts.map((text) => ({ text: storable(text), hash: hashOf(text) }));
    return this.db.$transaction(async (db) => {
      // The update locks the context's row, so two calls of one session cannot take the same number.
      const { tagCount } = await db.context.update({ where: { id: contextId }, data: { lastUsedAt: new Date() } });
      const known = await db.hiddenText.findMany({
        where: { contextId, hash: { in: entries.map(({ hash }) => hash) } },
        select: { hash: true, number: true },
      });
      const numbers = new Map(known.map(({ hash, number }) => [hash, number]));
      const fresh = entries
        .filter(({ hash }) => !numbers.has(hash))
        .map((entry, index) => ({ ...entry, contextId, number: tagCount + index + 1 }));
      if (fresh.length === 0) return numbers;
      if (tagCount + fresh.length > MAX_TAGS_PER_CONTEXT) {
        throw new Failure(
          'too_large',
          'The tool ran, but this session holds 100,000 tags, the most. Start a new one, or connect the client anew.',
        );
      }
      await db.hiddenText.createMany({ data: fresh });
      await db.context.update({ where: { id: contextId }, data: { tagCount: tagCount + fresh.length } });
      for (const { hash, number } of fresh) numbers.set(hash, number);
      return numbers;
    });
  }
}
