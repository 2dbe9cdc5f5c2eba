/** Scripts that put no spaces between words, so that a name may touch their letters. */
const UNSPACED = String.raw`[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\p{scx=Thai}]`;
const SPACED_LETTER = String.raw`(?:(?!${UNSPACED})[\p{L}\p{N}_])`;

/** These stop the bot with no model. Any other way of saying it goes to the chat brain. */
const STOP_WORDS = new Set([
  ...[
    'stop',
    'stop it',
    'stop that',
    'stop now',
    'halt',
    'stopp',
    'alto',
    'para',
    'pare',
    'detente',
    'arrête',
    'arrete',
  ],
  ...[
    'стоп',
    'стой',
    '停',
    '停下',
    '停下来',
    '停止',
    '住手',
    '止まれ',
    '止まって',
    'やめて',
    'ストップ',
    '멈춰',
    '그만',
  ],
]);

/** With several bots, these are names for them all. */
export const CREW_NAMES = ['all of you', 'both of you', 'you all', 'you two', 'you three', 'all bots'];

const plain = (text: string): string => text.normalize('NFKC').toLowerCase();

function patternOf(name: string): RegExp {
  const edge = (letter: string | undefined, check: string): string =>
    new RegExp(SPACED_LETTER, 'u').test(letter ?? '') ? `(${check}${SPACED_LETTER})` : '';
  const letters = [...plain(name)];
  const literal = plain(name).replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
  return new RegExp(edge(letters[0], '?<!') + literal + edge(letters.at(-1), '?!'), 'gu');
}

/** Whether a line has one of the bot's names as a word, and whether the rest of it is just "stop". */
export function readLine(text: string, names: string[]): { mentions: boolean; isStop: boolean } {
  const line = plain(text);
  const rest = names.reduce((left, name) => left.replace(patternOf(name), ' '), line);
  const words = rest.match(/[\p{L}\p{M}\p{N}]+/gu)?.filter((word) => word !== 'please') ?? [];
  return { mentions: rest !== line, isStop: STOP_WORDS.has([...new Set(words)].join(' ')) };
}
