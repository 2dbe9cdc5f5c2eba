import type { InputOf, searchMemories } from '@lodewright/contracts';
import { visibleInSql } from '../visibility.ts';
import { IN_TITLE } from './words.ts';

export type Request = InputOf<typeof searchMemories>;

/** One word of a query: the stored words that it stands for, and the start that its other forms share. */
export interface Term {
  exact: string[];
  stem: string | null;
}

/** With more matches than this, only the likeliest are ranked. */
export const MAX_RANKED = 1_000;
/** How many of the nearest, and of the newest of importance 5, are looked at before the text index is. */
const HEAD = 200;
/** Each step down in importance halves that, since fewer of those can be among the best. */
const headOf = (importance: string): string => `(${HEAD} >> (5 - ${importance}))`;

export const WEIGHTS = { relevance: 0.55, nearness: 0.2, recency: 0.15, importance: 0.1 };
const FORMS = [
  { inTitle: true, anyForm: false, worth: 1 },
  { inTitle: true, anyForm: true, worth: 0.8 },
  { inTitle: false, anyForm: false, worth: 0.6 },
  { inTitle: false, anyForm: true, worth: 0.45 },
];
const HALF_NEAR_BLOCKS = 64;
const HALF_RECENT_SECONDS = 14 * 86_400;

export const quoted = (lexeme: string): string => `'${lexeme.replace(/['\\]/g, '$&$&')}'`;

/** A term as a tsquery: in the title and tags or anywhere, and as the very word or in any form. */
export function matching({ exact, stem }: Term, inTitle: boolean, anyForm: boolean): string {
  const sign = inTitle ? IN_TITLE : '';
  return `(${[...exact.map((word) => quoted(sign + word)), ...(anyForm && stem ? [`${quoted(sign + stem)}:*`] : [])].join('|')})`;
}

export type Candidates = 'head' | 'indexed' | 'newest';

export interface Ranked {
  id: number;
  score: number;
  /** How many candidates matched. */
  found: number;
  /** For `head`: the most that a memory outside it can score, relevance aside. Null if there is no such memory. */
  rest?: number | null;
}

/**
 * Ranks one set of candidates for a tsquery. `head` is the memories that would score best whatever the query.
 * `indexed` is any that the text index gives, up to one more than the cap. `newest` is the newest of each importance.
 */
export function statement(
  candidates: Candidates,
  tsquery: string,
  terms: Term[],
  { worldId, reader, near, radius, limit }: Request,
): { text: string; values: unknown[] } {
  const values: unknown[] = [];
  const bind = (value: unknown, type: string): string => `$${values.push(value)}::${type}`;
  const has = (query: string): string => `words @@ ${bind(query, 'tsquery')}`;
  const [world, wanted] = [bind(worldId, 'text'), bind(tsquery, 'tsquery')];
  const [x, y, z] = near ? [near.x, near.y, near.z].map((axis) => bind(axis, 'float8')) : [];
  const here = near && `dimension = ${bind(near.dimension, 'text')}`;
  // By points, since Postgres calls the square of a tiny number an underflow.
  const distance = `(point(point(x, z) <-> point(${x}, ${z}), y) <-> point(0, ${y}))`;
  const reach = near && radius !== undefined ? bind(radius, 'float8') : null;
  const visible = visibleInSql(reader, (id) => bind(id, 'text'));
  const within = reach
    ? `AND point(x, z) <@ box(point(${x} - ${reach}, ${z} - ${reach}), point(${x} + ${reach}, ${z} + ${reach}))
       AND ${here} AND ${distance} <= ${reach}`
    : '';

  const relevance = terms.map((term) => {
    const forms = FORMS.filter(({ anyForm }) => term.stem || !anyForm);
    const cases = forms.map(
      ({ inTitle, anyForm, worth }) => `WHEN ${has(matching(term, inTitle, anyForm))} THEN ${worth}`,
    );
    return `CASE ${cases.join(' ')} ELSE 0 END::float8`;
  });
  const halving = (amount: string): string => `exp(-0.693147 * least(greatest(${amount}, 0), 50))`;
  const nearness = (blocks: string): string => `${WEIGHTS.nearness} * ${halving(`${blocks} / ${HALF_NEAR_BLOCKS}`)}`;
  const standing = `${WEIGHTS.recency} * ${halving(`date_part('epoch', now() - updated_at) / ${HALF_RECENT_SECONDS}`)}
    + ${WEIGHTS.importance / 4}::float8 * (importance - 1)`;
  const score = [
    terms.length > 0 ? `${WEIGHTS.relevance / terms.length} * (${relevance.join(' + ')})` : '0',
    near ? `CASE WHEN ${here} THEN ${nearness(distance)} ELSE 0 END` : '0',
    standing,
  ].join(' + ');

  const select = `SELECT id, words, x, y, z, dimension, importance, updated_at${visible && ', owner_id, owner, tags, value'} FROM lodewright_memory.memories`;
  // `|| ''` and the operator's function each keep the planner from an index that would be slow for that statement.
  const passes = `ts_match_vq(words, ${wanted}) ${within} ${visible}`;
  const newest = (
    condition: string,
    count: number | string,
  ): string => `SELECT one_level.* FROM generate_series(1, 5) level, LATERAL (
    ${select} WHERE world_id = ${world} AND importance = level AND ${condition} ORDER BY updated_at DESC LIMIT ${count}) one_level`;
  const ranked = (source: string, rest = 'NULL'): string =>
    `SELECT id, ${score} AS score, count(*) OVER ()::int AS found, ${rest} AS rest FROM (${source}) candidate
     ORDER BY score DESC, id DESC LIMIT ${2 * limit}`;

  if (candidates === 'newest') return { values, text: ranked(newest(passes, limit)) };
  if (candidates === 'indexed') {
    const source = `${select} WHERE world_id || '' = ${world} AND words @@ ${wanted} ${within} ${visible} LIMIT ${MAX_RANKED + 1}`;
    return { values, text: ranked(source) };
  }
  const flat = `point(x, z) <-> point(${x}, ${z})`;
  const oldest = `(SELECT max(${standing}) FROM (
    SELECT importance, min(updated_at) AS updated_at FROM newest GROUP BY importance HAVING count(*) = ${headOf('importance')}) last)`;
  const farthest = `coalesce((SELECT ${nearness(`max(${flat})`)} FROM nearest HAVING count(*) = ${HEAD}), 0)`;
  const text = near
    ? `WITH newest AS (${newest('true', headOf('level'))}),
         nearest AS (${select} WHERE world_id = ${world} AND x IS NOT NULL ORDER BY ${flat} LIMIT ${HEAD})
       ${ranked(`SELECT * FROM newest WHERE ${passes} UNION ALL SELECT * FROM nearest WHERE ${passes}`, `${oldest} + ${farthest}`)}`
    : `WITH newest AS (${newest('true', headOf('level'))}) ${ranked(`SELECT * FROM newest WHERE ${passes}`, oldest)}`;
  return { values, text };
}
