import { Failure } from '@lodewright/contracts';
import { storable } from '@lodewright/service';
import type { ToolDefinition } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { createHash } from 'node:crypto';
import { Database } from '../../database/database.ts';
import type { Context } from '../contexts/contexts.ts';
import { expandTags, markedTexts, replaceMarked, tagFor, tagNumbersIn } from './hiding.ts';
import { mapStrings } from './map-strings.ts';
import { literalsIn, piecesOf } from './own-words.ts';

const MAX_TAGS_PER_CONTEXT = 100_000;
const MAX_OWN_TEXTS_PER_CALL = 2_000;

const hashOf = (text: string): string => createHash('sha256').update(text, 'utf16le').digest('base64url');

/** Each context's table of tags. It lives in Postgres, so that every replica gives equal text the same tag. */
@Injectable()
export class HiddenTexts {
  constructor(private readonly db: Database) {}

  /** Notes what a call's commands quote, such as a sign's lines, so that those read back plainly. */
  async noteOwn({ id: contextId, kind }: Context, tool: ToolDefinition, input: unknown): Promise<void> {
    if (kind === 'rest' || kind === 'rule' || tool.effect === 'read') return;
    const literals = new Set<string>();
    mapStrings(tool.input, input, (text, what) => {
      if (what === 'command') for (const literal of literalsIn(text)) literals.add(literal);
      return text;
    });
    const data = [...literals].slice(0, MAX_OWN_TEXTS_PER_CALL).map((text) => ({ contextId, hash: hashOf(text) }));
    if (data.length > 0) await this.db.ownText.createMany({ data, skipDuplicates: true });
  }

  /** Turns every marked span in a value into a tag, unless it is the context's own words. */
  async hide<Value>(contextId: string, value: Value): Promise<Value> {
    const marked = markedTexts(value);
    const own = marked.length > 0 ? await this.ownAmong(contextId, marked) : new Set();
    const texts = marked.filter((text) => !own.has(text));
    const numbers = texts.length > 0 ? await this.number(contextId, texts) : new Map<string, number>();
    return replaceMarked(value, (text) => (own.has(text) ? text : tagFor(numbers.get(hashOf(text)) ?? 0)));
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

  private async ownAmong(contextId: string, texts: string[]): Promise<Set<string>> {
    const wanted = texts.slice(0, MAX_OWN_TEXTS_PER_CALL).flatMap((text) => [text, ...piecesOf(text)]);
    const rows = await this.db.ownText.findMany({ where: { contextId, hash: { in: wanted.map(hashOf) } } });
    const hashes = new Set(rows.map(({ hash }) => hash));
    const isOwn = (text: string): boolean => hashes.has(hashOf(text));
    return new Set(hashes.size > 0 ? texts.filter((text) => isOwn(text) || piecesOf(text).every(isOwn)) : []);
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
