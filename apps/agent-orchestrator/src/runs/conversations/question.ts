import { MAX_CHOICE_LENGTH, MAX_CHOICES } from '@lodewright/contracts';
import { parseMiniMessage } from '@lodewright/minecraft';

const CHOICE = /\[([^[\]\n]+)\]/g;
const LAST_CHOICES = new RegExp(
  String.raw`(?:(?: |\n|<newline>){0,3}\[[^[\]\n]{1,${MAX_CHOICE_LENGTH}}\]){1,${MAX_CHOICES}}$`,
);
/** Such as "Oak or spruce? I would take oak." It has the question marks of Latin, Chinese, Arabic and Greek script. */
const ASKS = /[?？؟\u037e](?![\w=])[^?？؟\u037e]{0,200}$/u;

/** The choices in brackets after a reply's question. Undefined if it asks none. Tags stay tags, so players' text asks nothing. */
export function choicesIn(reply: string): string[] | undefined {
  const parts = reply
    .split(/(<text\d{1,9}>)/)
    .map((part, index) => (index % 2 === 1 ? { literal: part } : { markup: part }));
  const [after] =
    ASKS.exec(
      parseMiniMessage(parts)
        .map(({ text }) => text)
        .join('')
        .slice(-1_000),
    ) ?? [];
  if (after === undefined) return undefined;
  const choices = [...after.matchAll(CHOICE)].map(([, choice = '']) => choice.trim());
  return choices.filter(({ length }) => length > 0 && length <= MAX_CHOICE_LENGTH).slice(0, MAX_CHOICES);
}

/** The reply as chat shows it where its choices follow as buttons. */
export const withoutChoices = (reply: string): string =>
  choicesIn(reply)?.length ? reply.replace(LAST_CHOICES, '') : reply;
