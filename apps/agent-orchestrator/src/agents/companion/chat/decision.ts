import { checkDepth, Failure, parseInput } from '@lodewright/contracts';
import { goalAdd } from '@lodewright/tools';
import { z } from 'zod';

const MAX_LENGTH = 20_000;
const MAX_CANDIDATES = 20;

const cut = (length: number): z.ZodType<string> =>
  z
    .string()
    .trim()
    .transform((text) => text.slice(0, length).replace(/[\ud800-\udbff]$/, ''));

const decisionSchema = z.object({
  reply: cut(2_000),
  // A gesture that does not exist is not worth a second call.
  gesture: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['wave', 'jump', 'crouch', 'nod', 'hit']))
    .nullish()
    .catch(null),
  task: z
    .object({
      title: cut(200).refine((title) => title !== '', 'expected what is to be done'),
      doneWhen: goalAdd.input.shape.doneWhen.nullable(),
    })
    .nullish(),
  stop: z.boolean().nullish(),
  remember: cut(200).nullish(),
});

export type Decision = z.output<typeof decisionSchema>;

/** The index after the object that opens at `start`, or -1 if it never closes. */
function endOfObject(text: string, start: number): number {
  let depth = 0;
  let inString = false;
  for (let index = start; index < text.length; index++) {
    const character = text[index];
    if (inString && character === '\\') index++;
    else if (character === '"') inString = !inString;
    else if (!inString && character === '{') depth++;
    else if (!inString && character === '}' && --depth === 0) return index + 1;
  }
  return -1;
}

/** Models wrap their JSON in code fences and remarks, so this takes the first whole object in the text. */
function firstObjectIn(text: string): unknown {
  for (let start = text.indexOf('{'), tries = 0; start >= 0 && tries < MAX_CANDIDATES; tries++) {
    const end = endOfObject(text, start);
    if (end < 0) break;
    try {
      return JSON.parse(text.slice(start, end));
    } catch {
      start = text.indexOf('{', end);
    }
  }
  throw new Failure('invalid_input', 'It holds no valid JSON object.');
}

/** The chat brain's answer, or what is wrong with it in words that it can act on. */
export function readDecision(text: string): Decision | { fault: string } {
  try {
    const object = firstObjectIn(text.slice(0, MAX_LENGTH));
    checkDepth(object);
    return parseInput(decisionSchema, object);
  } catch (error) {
    if (error instanceof Failure) return { fault: error.message };
    throw error;
  }
}
