import type { SentCommand } from '../feedback/read-feedback.ts';
import type { Link } from './parse-command.ts';

/** Which of the game's commands get `minecraft:`, so that a plugin that took the name over does not run instead. */
export type Namespacing = 'none' | 'outermost' | 'all';

/** The text to send. Only the commands' names differ from what was parsed. */
export function spellCommand(links: readonly Link[], namespacing: Namespacing): SentCommand {
  const spelled = links.map(({ label, vanilla, arguments: text }, index) => {
    const isNamespaced = vanilla && (namespacing === 'all' || (namespacing === 'outermost' && index === 0));
    // The server drops one leading slash, and WorldEdit's names begin with one.
    const prefix = isNamespaced ? 'minecraft:' : index === 0 && label.startsWith('/') ? '/' : '';
    return prefix + label + (text && ` ${text}`);
  });
  const text = spelled.join(' ');
  return { text, vanilla: links.at(-1)?.vanilla, start: text.length - (spelled.at(-1)?.length ?? 0) };
}
