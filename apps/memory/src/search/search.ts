import { type OutputOf, searchMemories } from '@lodewright/contracts';
import { Handles, Postgres } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import type { Memory as Row } from '../generated/client.ts';
import { view } from '../memory-view.ts';
import {
  type Candidates,
  MAX_RANKED,
  quoted,
  type Ranked,
  type Request,
  statement,
  type Term,
  WEIGHTS,
} from './statements.ts';
import { type Tier, tiersWithAll, tiersWithAny } from './tiers.ts';
import { kindLexeme, misspellingsOf, queryWords, stemOf, tagLexeme, type Word, worldLexeme } from './words.ts';

const MAX_TERMS = 12;
const MAX_CORRECTIONS = 8;

// A saved script can be 100 KB, and a search has no use for it, nor for more than the start of a body.
const FOUND_ROWS = `SELECT id, shelf, NULL AS value, kind, title, left(body, 2000) AS body, tags, importance, x, y, z, dimension,
           owner_id AS "ownerId", owner, editor, trust, updated_at AS "updatedAt"
         FROM unnest($1::int[]) WITH ORDINALITY AS best(id, place) JOIN lodewright_memory.memories USING (id)
         ORDER BY place`;

type Scores = Map<number, number>;

@Injectable()
export class Search {
  constructor(private readonly postgres: Postgres) {}

  /** The best memories that have every word of the query, or if none has, any of them. */
  @Handles(searchMemories)
  async search(request: Request): Promise<OutputOf<typeof searchMemories>> {
    const words = queryWords(request.query);
    if (words.length === 0 && !['', '*'].includes(request.query.trim())) return { memories: [] };
    let scores = await this.scoresFor(request, words, false);
    // The list of words keeps those of memories since changed or deleted, so a known word may yet be a slip.
    if (scores.size === 0 && words.length > 0) scores = await this.scoresFor(request, words, true);

    const best = [...scores]
      .sort(([idA, a], [idB, b]) => b - a || idB - idA)
      .slice(0, request.limit)
      .map(([id]) => id);
    const { rows } = await this.postgres.pool.query<Row>(FOUND_ROWS, [best]);
    return { memories: rows.map(view) };
  }

  private async scoresFor(request: Request, words: Word[], correctAll: boolean): Promise<Scores> {
    const terms = await this.termsOf(request.worldId, words, correctAll);
    if (terms.length === 0 && words.length > 0) return new Map();
    const scores = await this.rank(request, terms, tiersWithAll(terms));
    return scores.size === 0 && terms.length > 1 ? this.rank(request, terms, tiersWithAny(terms)) : scores;
  }

  /** Goes from the most relevant tier to the least, and stops once nothing that is left could be among the best. */
  private async rank(request: Request, terms: Term[], tiers: Tier[]): Promise<Scores> {
    const filters = [...(request.kind ? [kindLexeme(request.kind)] : []), ...request.tags.map(tagLexeme)].map(quoted);
    const scores: Scores = new Map();
    const gather = async (candidates: Candidates, words = ''): Promise<Ranked | undefined> => {
      const tsquery = [...(words ? [`(${words})`] : []), ...filters].join('&') || quoted(worldLexeme(request.worldId));
      const { rows } = await this.postgres.pool.query<Ranked>(statement(candidates, tsquery, terms, request));
      for (const { id, score } of rows) scores.set(id, score);
      return rows[0];
    };

    const { rest = 1 - WEIGHTS.relevance } = (await gather('head', tiers.at(-1)?.tsquery)) ?? {};
    if (rest === null) return scores;
    for (const { tsquery, relevance } of tiers) {
      const toBeat = [...scores.values()].sort((a, b) => b - a)[request.limit - 1] ?? -1;
      if (toBeat >= WEIGHTS.relevance * relevance + rest) break;
      if (((await gather('indexed', tsquery))?.found ?? 0) > MAX_RANKED) await gather('newest', tsquery);
    }
    return scores;
  }

  /** A word that no memory has, in any form, stands for those one slip away. With none of those either, it is left out. */
  private async termsOf(worldId: string, words: Word[], correctAll: boolean): Promise<Term[]> {
    if (words.length === 0) return [];
    const { rows } = await this.postgres.pool.query<{ forms: string[] }>({
      text: `SELECT array(SELECT word FROM lodewright_memory.words
               WHERE world_id = $1 AND word >= low AND word <= high ORDER BY word LIMIT 2) AS forms
             FROM unnest($2::text[], $3::text[]) WITH ORDINALITY AS span(low, high, place) ORDER BY place`,
      values: [
        worldId,
        words.map((word) => stemOf(word) ?? word.text),
        words.map((word) => (stemOf(word) ? `${stemOf(word)}\u{10FFFF}` : word.text)),
      ],
    });
    const terms: Term[] = [];
    for (const [index, word] of words.entries()) {
      const forms = rows[index]?.forms ?? [];
      // A prefix is slow in the text index, so one is used only where the word has other forms.
      const stem = forms.some((form) => form !== word.text) ? stemOf(word) : null;
      const exact = forms.length > 0 && !correctAll ? [word.text] : await this.corrections(worldId, word);
      if (exact.length > 0) terms.push({ exact, stem });
    }
    return terms.slice(0, MAX_TERMS);
  }

  private async corrections(worldId: string, word: Word): Promise<string[]> {
    const guesses = misspellingsOf(word);
    if (guesses.length === 0) return [];
    const { rows } = await this.postgres.pool.query<{ word: string }>(
      `SELECT word FROM lodewright_memory.words WHERE world_id = $1 AND word = ANY($2) LIMIT ${MAX_CORRECTIONS}`,
      [worldId, guesses],
    );
    return rows.map((row) => row.word);
  }
}
