import { commandBytes } from './keep-spaces.ts';
import { type PrintOptions, printSnbt, quoteString } from '../snbt/print.ts';
import type { Tag } from '../snbt/tag.ts';

/**
 * `data modify` commands of at most `maxBytes` that build a tag at a path of a holder such as `storage a:b`.
 * Undefined if one string or array in it is too long by itself.
 */
export function dataInPieces(
  holder: string,
  path: string,
  tag: Tag,
  maxBytes: number,
  options?: PrintOptions,
): string[] | undefined {
  const commands: string[] = [];
  const write = (at: string, action: 'set' | 'append', value: Tag): boolean => {
    const add = (text: string): boolean => {
      const command = `data modify ${holder} ${at} ${action} value ${text}`;
      return commandBytes(command) <= maxBytes && commands.push(command) > 0;
    };
    if (add(printSnbt(value, options))) return true;
    const inner = action === 'append' ? `${at}[-1]` : at;
    if (value.type === 'list') {
      // It starts with as many elements as fit.
      const texts = value.items.map((item) => printSnbt(item, options));
      let [count, room] = [0, maxBytes - commandBytes(`data modify ${holder} ${at} ${action} value []`)];
      while (count < texts.length && (room -= commandBytes(texts[count] ?? '') + 1) >= 0) count++;
      return (
        add(`[${texts.slice(0, count).join()}]`) &&
        value.items.slice(count).every((item) => write(inner, 'append', item))
      );
    }
    if (value.type !== 'compound') return false;
    return add('{}') && [...value.entries].every(([key, entry]) => write(`${inner}.${quoteString(key)}`, 'set', entry));
  };
  return write(path, 'set', tag) ? commands : undefined;
}
