import { z } from 'zod';
import { count } from './fields.ts';

const farCoordinate = (): z.ZodNumber => z.number().int().min(-29_900_000).max(29_900_000);

export const buildingSettings = {
  building: z
    .strictObject({
      'tick-share-percent': count(100)
        .default(60)
        .describe("The most of the server's time that edits take. They rest for the remainder."),
    })
    .prefault({}),
  undo: z
    .strictObject({
      x: farCoordinate()
        .default(12_000_000)
        .describe('The west edge of the saved area. All that is there is overwritten.'),
      z: farCoordinate().default(-12_000_000).describe('Its north edge.'),
      'side-chunks': count(1_024).min(8).default(96).describe('Its side. When it is full, the oldest edits expire.'),
    })
    .refine(
      ({ x, z }) => Math.max(Math.abs(x), Math.abs(z)) >= 100_000,
      'the saved area overwrites what is there, so x or z must be at least 100000 from 0',
    )
    .prefault({}),
};
