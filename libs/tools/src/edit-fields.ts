import { EDIT_STATUSES, EDIT_TOOLS, UNDO_STATES } from '@lodewright/contracts';
import { z } from 'zod';
import { point } from './body-fields.ts';
import { accountName, knownId, uuid, wording } from './text-kinds.ts';

export const bounds = z.object({ from: point, to: point, dimension: knownId() });

export const sighting = {
  source: z.enum(['bot', 'region_files', 'bot_and_region_files', 'rcon']),
  ageSeconds: z.number().describe('0 is live. For region files, since the oldest chunk was saved.'),
};

export const blockCounts = z.array(z.object({ block: knownId(), count: z.number() }));

export const editWait = z.number().min(0).max(50).default(20).describe('After this, poll with edit_status');

export const areaForce = z
  .boolean()
  .default(false)
  .describe('Also where it would destroy something, once a refusal has said what. Operators only. A person is asked.');

export const editView = z.object({
  id: uuid(),
  tool: z.enum(EDIT_TOOLS),
  status: z.enum(EDIT_STATUSES),
  runId: uuid().describe('The run, MCP session or REST call that made it, for undo_run'),
  at: wording().describe('When it began, in ISO 8601'),
  author: accountName().describe("The player's or the token's name"),
  progress: z.object({ step: wording(), done: z.number(), total: z.number() }),
  bounds: bounds.optional(),
  blocks: z.number().describe('How many it sets, air included'),
  changed: z.number().optional().describe('Of a build that is done: how many blocks became different'),
  undoable: z.boolean(),
  undoState: z.enum(UNDO_STATES),
  undoes: uuid().optional(),
  spared: z.number().optional().describe('Of an undo: how many later changes it left alone'),
  notes: z.array(wording()),
  error: z.object({ code: wording(), message: wording() }).optional(),
});
export type EditView = z.input<typeof editView>;

const flaw = z.object({ kind: wording(), count: z.number(), at: z.array(point), advice: wording() });

export const buildView = editView.partial({ runId: true, at: true, author: true }).extend({
  planId: uuid().optional().describe('Of a dry run: build_structure and render_view take it in place of the design'),
  warnings: z.array(flaw).optional().describe('Of a dry run: what a builder would notice'),
  id: uuid().optional().describe('For undo and edit_status. A dry run has none.'),
  status: z.enum([...EDIT_STATUSES, 'dry_run']),
  commands: z.number().describe('How many place its blocks'),
  counts: blockCounts.describe('The 50 commonest'),
  leftOut: z
    .array(z.object({ what: wording(), why: wording(), count: z.number(), position: point }))
    .optional()
    .describe('Of a file or a copy: what is not placed as it was, each with the first position'),
  areas: z.array(z.object({ name: wording(), own: z.boolean() })).describe('The remembered areas within its bounds'),
});
export type BuildView = z.input<typeof buildView>;
