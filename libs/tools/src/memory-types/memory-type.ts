import type { OutputOf, Place, RequestContract } from '@lodewright/contracts';
import type { z } from 'zod';

/** Asks the caller's game server. */
export type Ask = <C extends RequestContract>(contract: C, input: z.input<C['input']>) => Promise<OutputOf<C>>;

/** One type of named memory. Its `Saved` value is stored as JSON, and shown through the `shown` schema. */
export interface MemoryType<Input extends z.ZodType = z.ZodType, Shown extends z.ZodType = z.ZodType, Saved = unknown> {
  input: Input;
  shown: Shown;
  /** `vouch` marks a word that the caller chose, unless the caller is trusted. */
  save(input: z.output<Input>, ask: Ask, vouch: (word: string) => string): Promise<Saved & z.input<Shown>>;
  /** Its place and words, by which `recall` finds it. */
  describe(saved: Saved & z.input<Shown>): { place: Place | null; words: string };
  /** The value as the world shows it now. */
  refresh?(saved: Saved & z.input<Shown>, ask: Ask): Promise<Saved & z.input<Shown>>;
  /** Frees what it keeps in the world. */
  discard?(saved: Saved & z.input<Shown>, ask: Ask): Promise<unknown>;
}

export function defineMemoryType<Input extends z.ZodType, Shown extends z.ZodType, Saved>(
  type: MemoryType<Input, Shown, Saved>,
): MemoryType<Input, Shown, Saved> {
  return type;
}
