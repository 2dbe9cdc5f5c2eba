import { readSnbt, SnbtError } from '../snbt/parse.ts';
import { matchMessage, type Message, NUMBER_PATTERN, type SlotKind, type Template } from './template.ts';

/** A name may hold what looks like the start or end of a message. This many such places are passed over. */
const MAX_FALSE_BOUNDARIES = 6;

const SHAPES: Partial<Record<SlotKind, string>> = {
  number: NUMBER_PATTERN,
  bracketed: String.raw`\[[^\[\]]{0,200}\]{1,2}`,
};
const NBT_NUMBER = new RegExp(`${NUMBER_PATTERN}[bsLfd]?`, 'y');

const escaped = (literal: string): string => literal.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
const anyOf = (patterns: string[]): string => [...new Set(patterns)].join('|') || '(?!)';

/** RCON joins messages with nothing between them. They part where one's first words begin or its last words end. */
export class MessageSplitter {
  private readonly landmarks: RegExp;

  constructor(private readonly templates: readonly Template[]) {
    const beforeNbt = templates.flatMap(({ slots, literals }) =>
      slots.at(-1) === 'nbt' ? literals.slice(-2, -1) : [],
    );
    const heads = templates.flatMap(({ literals }) => literals[0] || []);
    const endings = templates.flatMap((template) => (template.literals[0] ? [] : endingOf(template) || []));
    this.landmarks = new RegExp(
      `(${anyOf(beforeNbt.map(escaped))})|(${anyOf(heads.map(escaped))})|${anyOf(endings)}`,
      'g',
    );
  }

  /** Undefined unless the messages account for the whole reply. */
  split(reply: string): Message[] | undefined {
    const boundaries = this.boundaries(reply);
    const messages: Message[] = [];
    let [start, passed] = [0, 0];
    for (const end of boundaries) {
      // Some servers put a line break after each message.
      const text = reply.slice(start, end).replace(/^\n|\n$/g, '');
      const message = text === '' ? undefined : matchMessage(text, this.templates);
      if (message) messages.push(message);
      if (message || text === '') [start, passed] = [end, 0];
      else if (++passed > MAX_FALSE_BOUNDARIES) return undefined;
    }
    return start === reply.length && messages.length > 0 ? messages : undefined;
  }

  private boundaries(reply: string): number[] {
    const { landmarks } = this;
    const found: number[] = [];
    landmarks.lastIndex = 0;
    for (let match = landmarks.exec(reply); match; match = landmarks.exec(reply)) {
      if (match[1] !== undefined) landmarks.lastIndex = endOfNbt(reply, landmarks.lastIndex);
      found.push(match[2] === undefined ? landmarks.lastIndex : match.index);
    }
    found.push(reply.length);
    return found;
  }
}

/** A pattern for the end of a message, as far back as its slots have a shape. Empty if it ends in free text. */
function endingOf({ literals, slots }: Template): string {
  let ending = escaped(literals.at(-1) ?? '');
  for (let slot = slots.length - 1; slot >= 0; slot--) {
    const shape = SHAPES[slots[slot] ?? 'text'];
    if (!shape) break;
    ending = escaped(literals[slot] ?? '') + shape + ending;
  }
  return ending;
}

/** Where nothing parses, reading goes on from the fault, so that no text is read twice. */
function endOfNbt(reply: string, start: number): number {
  NBT_NUMBER.lastIndex = start;
  if (NBT_NUMBER.test(reply)) return NBT_NUMBER.lastIndex;
  try {
    return readSnbt(reply, start).end;
  } catch (error) {
    if (error instanceof SnbtError) return Math.max(start, error.position);
    throw error;
  }
}
