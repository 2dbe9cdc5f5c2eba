import type { z } from 'zod';

const TYPE_NAMES: Record<string, string> = {
  array: 'a list',
  boolean: 'true or false',
  int: 'a whole number',
  number: 'a number',
  object: 'an object',
  record: 'an object',
  string: 'text',
};
const FORMAT_NAMES: Record<string, string> = {
  date: 'a day, such as 2026-01-31',
  datetime: 'a time, such as 2026-01-31T18:00:00Z',
  guid: 'an id, which is a UUID',
  url: 'an address, such as https://example.com',
  uuid: 'an id, which is a UUID',
};
const UNITS: Record<string, string> = { array: 'item', string: 'character' };

function bounded(words: string, bound: number | bigint, origin: string): string {
  const unit = UNITS[origin];
  const amount = `${words} ${bound.toLocaleString('en', { maximumFractionDigits: 6 })}`;
  return unit ? `must have ${amount} ${unit}${bound === 1 ? '' : 's'}` : `must be ${amount}`;
}

/** Takes the place of Zod's own wording, which is for programmers. A message that a schema gives comes first. */
export function plainFault(issue: z.core.$ZodRawIssue): string {
  switch (issue.code) {
    case 'invalid_type': {
      const wanted = `expected ${TYPE_NAMES[issue.expected] ?? issue.expected}`;
      return issue.input === undefined ? `is missing, ${wanted}` : wanted;
    }
    case 'too_small':
      if (issue.exact) return bounded('exactly', issue.minimum, issue.origin);
      if (issue.minimum === 1 && issue.origin in UNITS) return 'must not be empty';
      return bounded(issue.inclusive ? 'at least' : 'more than', issue.minimum, issue.origin);
    case 'too_big':
      return bounded(issue.exact ? 'exactly' : issue.inclusive ? 'at most' : 'less than', issue.maximum, issue.origin);
    case 'invalid_value':
      return `expected one of ${issue.values.join(', ')}`;
    case 'invalid_format':
      return `expected ${FORMAT_NAMES[issue.format] ?? (issue.pattern ? `text of the form ${issue.pattern}` : issue.format)}`;
    case 'not_multiple_of':
      return `must be a multiple of ${issue.divisor}`;
    case 'unrecognized_keys':
      return `there is no field ${issue.keys.map((key) => `"${key}"`).join(', ')}`;
    case 'invalid_key':
      return issue.issues[0]?.message ?? 'is not allowed as a name';
    default:
      return Array.isArray(issue.options) && issue.options.length > 0
        ? `expected one of ${issue.options.join(', ')}`
        : 'has none of the forms that are allowed';
  }
}
