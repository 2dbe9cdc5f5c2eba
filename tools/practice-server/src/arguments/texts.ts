import type { Argument, Resolver } from '../dispatcher/argument.ts';
import type { Source } from '../dispatcher/source.ts';
import { Reader } from '../syntax/reader.ts';
import { readText } from '../text/text-parser.ts';
import { joined, type Text } from '../text/text.ts';
import { readSelector } from './selector-parser.ts';
import { select, type Selector } from './selector.ts';

const MAX_MESSAGE_LENGTH = 256;

function namesOf(selector: Selector, source: Source): Text {
  return joined(select(selector, source).map(({ displayName }) => displayName));
}

/** Fills in the selectors and scores of a component. */
export function resolveText(text: Text, source: Source): Text {
  const { game } = source;
  const { selector, score, ...resolved } = text;
  const parse = (input: string): Selector => readSelector(new Reader(input), game.version, source.level);
  if (text.with)
    resolved.with = text.with.map((value) => (typeof value === 'object' ? resolveText(value, source) : value));
  if (text.extra) resolved.extra = text.extra.map((part) => resolveText(part, source));
  if (selector !== undefined)
    return { ...resolved, text: '', extra: [namesOf(parse(selector), source), ...(resolved.extra ?? [])] };
  if (!score) return resolved;
  const entity =
    score.name === '*' ? source.entity : score.name.startsWith('@') ? select(parse(score.name), source)[0] : undefined;
  return {
    ...resolved,
    text: String(game.level.objectives.get(score.objective)?.scores.get(entity?.holder ?? score.name)?.value ?? ''),
  };
}

/** A component as it was written. */
export function component(name: string): Argument<Text> {
  return {
    name,
    parser: 'minecraft:component',
    read(reader, version) {
      const text = readText(reader, version);
      return () => text;
    },
  };
}

/** The rest of the line, in which an operator's selectors turn into names. */
export function message(name: string): Argument<{ body: string; decorated?: Text }> {
  return {
    name,
    parser: 'minecraft:message',
    read(reader, version, level) {
      const body = reader.input.slice(reader.cursor);
      if (body.length > MAX_MESSAGE_LENGTH && version.wording('argument.message.too_long')) {
        const error = reader.error('argument.message.too_long', body.length, MAX_MESSAGE_LENGTH);
        error.place = undefined;
        throw error;
      }
      const selectorAhead = version.atLeast('1.21') ? /.*?(?=@[aeprsn]|$)/sy : /.*?(?=@[aeprs]|$)/sy;
      const parts: Resolver<Text>[] = [];
      for (;;) {
        const text = level >= 2 ? reader.take(selectorAhead) : reader.rest();
        parts.push(() => ({ text }));
        if (reader.done) break;
        const selector = readSelector(reader, version, level);
        parts.push((source) => namesOf(selector, source));
      }
      return (source) => ({
        body,
        decorated: parts.length > 1 ? { text: '', extra: parts.map((part) => part(source)) } : undefined,
      });
    },
  };
}
