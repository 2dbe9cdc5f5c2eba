import { replaceMarked } from '../hidden-text/hiding.ts';

/** Characters that are invisible, or that restyle or reorder what follows them. */
const UNSEEN = /[\p{C}\p{Zl}\p{Zp}§]/gu;

const escaped = (character: string): string =>
  character.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** A command, or an input as JSON, on one line in which every character can be seen. */
export function spellOut(value: unknown): string {
  const text = typeof value === 'string' ? value : JSON.stringify(replaceMarked(value, (plain) => plain));
  return text.replace(UNSEEN, escaped);
}
