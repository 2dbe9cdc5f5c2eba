import { z } from 'zod';
import { plainFault } from './input-faults.ts';

export const failureSchema = z.object({
  code: z.string().describe('Stable, in snake_case'),
  message: z.string().describe('The cause, and what to do next'),
});
export type FailureData = z.infer<typeof failureSchema>;

/** Codes with one meaning in every service. Any other code is a tool's own, and means that it ran and failed. */
export type SharedCode =
  | 'invalid_input'
  | 'unauthorized'
  | 'refused'
  | 'not_found'
  | 'busy'
  | 'conflict'
  | 'too_large'
  | 'rate_limited'
  | 'unavailable'
  | 'outcome_unknown'
  | 'internal';

/**
 * The only kind of error that crosses NATS with its message. The message can reach a privileged model, so any
 * part of it that came from the world must be wrapped in `outside()`.
 */
export class Failure extends Error {
  constructor(
    readonly code: SharedCode | (string & {}),
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
    this.name = 'Failure';
  }

  toJSON(): FailureData {
    return { code: this.code, message: this.message };
  }
}

/** For `.catch`, where a failure with this code only means that there is no such thing. */
export function undefinedOn(code: string): (error: unknown) => undefined {
  return (error) => {
    if (!(error instanceof Failure && error.code === code)) throw error;
  };
}

/** Parses a caller's input, or throws `invalid_input` naming each field at fault. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const parsed = schema.safeParse(input, { error: plainFault });
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.slice(0, 10).map((issue) => {
    const fault = issue.message.slice(0, 300);
    return issue.path.length > 0 ? `${issue.path.join('.').slice(0, 100)}: ${fault}` : fault;
  });
  throw new Failure('invalid_input', `${faults.join('; ')}. Correct this and try again.`);
}

const MAX_DEPTH = 64;

/** Refuses JSON so deep that code which walks it could run out of stack. */
export function checkDepth(value: unknown, depth = 0): void {
  if (typeof value !== 'object' || value === null) return;
  if (depth >= MAX_DEPTH) throw new Failure('invalid_input', `The input is nested over ${MAX_DEPTH} deep. Flatten it.`);
  for (const inner of Object.values(value)) checkDepth(inner, depth + 1);
}
