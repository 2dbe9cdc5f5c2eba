import { z } from 'zod';
import { count, names } from './fields.ts';

const farCoordinate = (): z.ZodNumber => z.number().int().min(-29_900_000).max(29_900_000);

interface ApprovalRules {
  commands: string[];
  'edits-over-blocks': number;
  'file-changes': boolean;
}

function approvalRules(
  commands: string[],
  blocks: number,
): z.ZodPrefault<z.ZodType<ApprovalRules, Partial<ApprovalRules>>> {
  return z
    .strictObject({
      commands: names().default(commands).describe('Commands that need a yes, written as in `blocked-commands`.'),
      'edits-over-blocks': z
        .number()
        .int()
        .min(-1)
        .max(1_000_000_000)
        .default(blocks)
        .describe('An edit of more blocks needs a yes. With -1, none does.'),
      'file-changes': z.boolean().default(false).describe('Whether a change to a file needs a yes.'),
    })
    .prefault({});
}

export const buildingSettings = {
  approvals: z
    .strictObject({
      'wait-seconds': count(45).default(45).describe('Silence for this long denies a held call.'),
      'vote-winner': approvalRules(['kill', 'clear', 'gamemode'], 10_000),
      operator: approvalRules([], -1),
      admin: approvalRules([], -1),
    })
    .prefault({}),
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
        .describe('The west edge of the saved area, which must be land that nobody has used.'),
      z: farCoordinate().default(-12_000_000).describe('Its north edge.'),
      'side-chunks': count(1_024).min(8).default(96).describe('Its side. When it is full, the oldest edits expire.'),
    })
    .refine(
      ({ x, z }) => Math.max(Math.abs(x), Math.abs(z)) >= 100_000,
      'the saved area overwrites what is there, so x or z must be at least 100000 from 0',
    )
    .prefault({}),
};
