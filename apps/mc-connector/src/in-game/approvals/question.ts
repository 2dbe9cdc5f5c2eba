import type { askOperators, InputOf } from '@lodewright/contracts';
import type { Span } from '@lodewright/minecraft';
import { button } from '../../game/chat/trigger.ts';

export type Question = InputOf<typeof askOperators>;

const grey = (text: string): Span => ({ text, style: { color: 'gray' } });

/** The commands are also written out, since Bedrock players cannot click. */
export function questionSpans({ asker, reason, what, omitted, seconds }: Question, yes: string, no: string): Span[] {
  const rest = {
    text: `\n${omitted} more characters do not fit here. The dashboard shows all.`,
    style: { color: 'red' },
  };
  return [
    { text: `The agent needs a yes, for ${asker}. ${reason}\n`, style: { color: 'gold' } },
    { text: what },
    ...(omitted > 0 ? [rest] : []),
    { text: '\n' },
    button('Approve', 'green', yes),
    { text: ' ' },
    button('Deny', 'red', no),
    grey(` or type ${yes} to approve. Silence for ${seconds} s denies it.`),
  ];
}

export function endingSpans({ what }: Question, ending: string): Span[] {
  return [grey(`${ending} ${what.length > 80 ? `${what.slice(0, 80)}...` : what}`)];
}
