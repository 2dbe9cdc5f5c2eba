import { Failure } from '@lodewright/contracts';

const VERBS = ['come', 'follow', 'stop', 'status', 'share', 'unshare'] as const;
const MAX_COUNT = 2_304;

export type BotCommand = { verb: (typeof VERBS)[number] } | { verb: 'get'; item: string; count: number };

/** What follows `!bot`. An item may be written with spaces, and its count before or after it. */
export function parseBotCommand(text: string): BotCommand {
  const [first, ...rest] = text.toLowerCase().split(/\s+/).filter(Boolean);
  const verb = VERBS.find((known) => known === first);
  if (verb) return { verb };

  const counts = rest.filter((word) => /^-?[\d.]+$/.test(word));
  const item = rest.filter((word) => !counts.includes(word)).join('_');
  if (first !== 'get' || !/^[\w:.-]{1,100}$/.test(item) || counts.length > 1) {
    throw new Failure(
      'invalid_input',
      'Use !bot come, follow, stop, status, share, unshare, or get ITEM [COUNT], such as !bot get oak_log 20.',
    );
  }
  const count = Number(counts[0] ?? 1);
  if (Number.isInteger(count) && count >= 1 && count <= MAX_COUNT) return { verb: 'get', item, count };
  throw new Failure('invalid_input', `The count is a whole number from 1 to ${MAX_COUNT}.`);
}
