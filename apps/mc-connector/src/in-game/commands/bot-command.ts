import { Failure } from '@lodewright/contracts';

const VERBS = ['come', 'follow', 'stop', 'status', 'share', 'unshare', 'home', 'sethome'] as const;
const MAX_COUNT = 2_304;

/** `bot` is a bot's name, or `all`. */
export type BotCommand = { bot?: string } & (
  { verb: (typeof VERBS)[number] } | { verb: 'get'; item: string; count: number }
);

/** What follows `!bot`. A bot's name may come first. An item may be written with spaces, and its count before or after it. */
export function parseBotCommand(text: string, names: string[] = []): BotCommand {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  const lead = words.length > 1 ? words[0]?.replace(/[,:]$/, '') : undefined;
  const bot = ['all', ...names].find((name) => name.toLowerCase() === lead);
  const [first, ...rest] = bot ? words.slice(1) : words;
  const verb = VERBS.find((known) => known === first);
  if (verb) return { verb, bot };

  const counts = rest.filter((word) => /^-?[\d.]+$/.test(word));
  const item = rest.filter((word) => !counts.includes(word)).join('_');
  if (first !== 'get' || !/^[\w:.-]{1,100}$/.test(item) || counts.length > 1) {
    throw new Failure(
      'invalid_input',
      `Use !bot come, follow, stop, status, share, unshare, home, sethome, or get ITEM [COUNT], such as !bot get oak_log 20.${names.length > 1 ? ` To pick a bot, put one of these first: ${names.join(', ')}, all.` : ''}`,
    );
  }
  const count = Number(counts[0] ?? 1);
  if (Number.isInteger(count) && count >= 1 && count <= MAX_COUNT) return { verb: 'get', item, count, bot };
  throw new Failure('invalid_input', `The count is a whole number from 1 to ${MAX_COUNT}.`);
}
