import { discardKeptItem, keepItem } from '@lodewright/contracts';
import { z } from 'zod';
import { knownId, playerArgument, playerText } from '../text-kinds.ts';
import { defineMemoryType } from './memory-type.ts';

export const shownItem = z.object({ id: knownId(), count: z.number(), customName: playerText().optional() });

/** The copy itself stays in the world's command storage, so that no part of it passes through a model. */
export const item = defineMemoryType({
  input: z
    .union(
      [z.string().trim().min(1).max(1_200), z.strictObject({ player: playerArgument() })],
      'expected {player} for what a player holds, or an item as the give command takes it',
    )
    .describe('{player} for a copy of what they hold, or an item in the syntax of give, such as "arrow 16"'),
  shown: shownItem,
  save: (input, ask) => ask(keepItem, { from: typeof input === 'string' ? { give: input } : input }),
  describe: ({ id, count }) => ({ place: null, words: `item ${count} ${id}` }),
  discard: ({ key }: { key: string }, ask) => ask(discardKeptItem, { key }),
});
