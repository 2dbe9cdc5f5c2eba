import { matching, type Term } from './statements.ts';

/** The memories that match a tsquery. Those that are in no earlier tier have at most this relevance. */
export interface Tier {
  tsquery: string;
  relevance: number;
}

const inTitle = (terms: Term[]): string[] => terms.map((term) => matching(term, true, false));
const anywhere = (terms: Term[]): string[] => terms.map((term) => matching(term, false, true));

/** For memories that have every word. The last tier holds them all. */
export function tiersWithAll(terms: Term[]): Tier[] {
  const count = terms.length;
  if (count === 0) return [{ tsquery: '', relevance: 0 }];
  const elsewhere = terms.some(({ stem }) => stem) ? 0.8 : 0.6;
  const all = anywhere(terms).join('&');
  const someInTitle = { tsquery: `${all}&(${inTitle(terms).join('|')})`, relevance: (count - 1 + elsewhere) / count };
  return [
    { tsquery: inTitle(terms).join('&'), relevance: 1 },
    ...(count > 1 ? [someInTitle] : []),
    { tsquery: all, relevance: elsewhere },
  ];
}

/** For when no memory has every word. */
export function tiersWithAny(terms: Term[]): Tier[] {
  const count = terms.length;
  const each = anywhere(terms);
  const pairs = each.slice(0, -1).map((first, index) => `(${first}&(${each.slice(index + 1).join('|')}))`);
  return [
    ...(count > 2 ? [{ tsquery: pairs.join('|'), relevance: (count - 1) / count }] : []),
    { tsquery: inTitle(terms).join('|'), relevance: 1 / count },
    { tsquery: each.join('|'), relevance: 0.8 / count },
  ];
}
