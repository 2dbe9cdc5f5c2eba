import type { Run } from '@lodewright/contracts';
import { parseMiniMessage } from '@lodewright/minecraft';

/** A model's chat text as a player would read it, without the styling. The text behind a tag is never read as markup. */
export function unstyled(text: string, texts: Run['texts']): string {
  const parts = text
    .split(/(<text\d+>)/)
    .map((part, index) => (index % 2 ? { literal: texts[part] ?? part } : { markup: part }));
  return parseMiniMessage(parts)
    .map((span) => span.text)
    .join('');
}
