import { type OutputOf, searchMemories } from '@lodewright/contracts';
import { Handles, Postgres } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { Database } from '../database.ts';
import { view } from '../memories/view.ts';
import { matching, MAX_RANKED, quoted, type Request, statement, type Term } from './statements.ts';
import { kindLexeme, misspellingsOf, queryWords, stemOf, tagLexeme, type Word, worldLexeme } from './words.ts';

const MAX_TERMS = 12;
const MAX_CORRECTIONS = 8;

type Scores = Map<number, number>;

@Injectable()
export class Search {
  constructor(
    private readonly db: Database,
    private readonly postgres: Postgres,
  ) {}

  /** The best memories that have every word of the query, or if none has, any of them. */
  @Handles(searchMemories)
  async search(request: Request): Promise<OutputOf<typeof searchMemories>> {
    const terms = await this.termsOf(request.worldId, queryWords(request.query));
    if (terms.length === 0 && request.query.trim() !== '' && request.query.trim() !== '*') return { memories: [] };

    const each = (inTitle: boolean, anyForm: boolean): string[] =>
      terms.map((term) => matching(term, inTitle, anyForm));
    const anywhere = each(false, true);
    const inTitle = each(true, false);
    let scores = await this.rank(request, terms, [
      anywhere.join('&'),
      ...(terms.length > 1 ? [`${anywhere.join('&')}&(${inTitle.join('|')})`] : []),
      ...(terms.length > 0 ? [inTitle.join('&')] : []),
    ]);
    if (scores.size === 0 && terms.length > 1) {
      const pairs = anywhere
        .slice(1)
        .map((_, index) => `(${anywhere[index]}&(${anywhere.slice(index + 1).join('|')}))`);
      const found = await Promise.all([
        this.rank(request, terms, [anywhere.join('|'), inTitle.join('|')]),
        terms.length > 2 ? this.rank(request, terms, [pairs.join('|')]) : [],
      ]);
      scores = new Map(found.flatMap((some) => [...some]));
    }

    const best = [...scores]
      .sort(([idA, a], [idB, b]) => b - a || idB - idA)
      .slice(0, request.limit)
      .map(([id]) => id);
    const rows = best.length > 0 ? await this.db.memory.findMany({ where: { id: { in: best } } }) : [];
    // A saved script can be 100 KB, and a search has no use for it.
    return {
      memories: best
        .flatMap((id) => rows.filter((row) => row.id === id))
        .map((row) => ({ ...view(row), value: null, body: row.body.slice(0, 2_000) })),
    };
  }

  /**
   * Each tier is a part of the one before, with more relevance. Once a tier is small enough to rank whole, the rest
   * are inside it. Until then, each gives its likeliest.
   */
  private async rank(request: Request, terms: Term[], tiers: string[]): Promise<Scores> {
    const filters = [...(request.kind ? [kindLexeme(request.kind)] : []), ...request.tags.map(tagLexeme)].map(quoted);
    const scores: Scores = new Map();
    const gather = async (candidates: 'indexed' | 'likeliest', tsquery: string): Promise<number> => {
      const { rows } = await this.postgres.pool.query<{ id: number; score: number; found: number }>(
        statement(candidates, tsquery, terms, request),
      );
      for (const { id, score } of rows) scores.set(id, score);
      return rows[0]?.found ?? 0;
    };
    for (const tier of tiers) {
      const tsquery = [...(tier ? [`(${tier})`] : []), ...filters].join('&') || quoted(worldLexeme(request.worldId));
      if ((await gather('indexed', tsquery)) <= MAX_RANKED) break;
      await gather('likeliest', tsquery);
    }
    return scores;
  }

  /** A word that no memory has, in any form, stands for those one slip away. With none of those either, it is left out. */
  private async termsOf(worldId: string, words: Word[]): Promise<Term[]> {
    if (words.length === 0) return [];
    const { rows } = await this.postgres.pool.query<{ forms: string[] }>({
      name: 'forms-of-words',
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
      const exact = forms.length > 0 ? [word.text] : await this.corrections(worldId, word);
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
