import { outside } from '@lodewright/contracts';
import type { FeedbackPart } from '@lodewright/minecraft';

/** Even at six bytes of JSON a character, this fits in one NATS message. */
const MAX_FEEDBACK_LENGTH = 160_000;

/** The door stores each hidden text, and a session has room for 100,000. */
const MAX_MESSAGES = 1_000;

/** One message a line, with outside text marked. What does not fit is counted in a last line. */
export function markedFeedback(messages: readonly FeedbackPart[][]): string {
  let marked = '';
  let left = 0;
  for (const [index, parts] of messages.entries()) {
    if (index > 0 && index < MAX_MESSAGES && left === 0) marked += '\n';
    for (const part of parts) {
      const room = left > 0 || index >= MAX_MESSAGES ? 0 : Math.max(0, MAX_FEEDBACK_LENGTH - marked.length);
      const text = part.text.slice(0, room);
      left += part.text.length - text.length;
      if (text !== '') marked += part.outside ? outside(text) : text;
    }
  }
  return left > 0 ? `${marked}\n(${left} more characters were left out. Ask for less.)` : marked;
}
