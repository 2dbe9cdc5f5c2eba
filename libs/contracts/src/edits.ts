import { z } from 'zod';
import { failureSchema } from './failure.ts';
import { defineRequest, type InputOf, nothing } from './messages.ts';
import { pageOf, pageQuery } from './pages.ts';
import { principalSchema } from './principal.ts';

const service = 'mc-connector';

export const EDIT_STATUSES = ['running', 'done', 'failed', 'cancelled', 'interrupted'] as const;
export const EDIT_TOOLS = [
  'fill_blocks',
  'build_structure',
  'transform_blocks',
  'restore_area',
  'run_console_command',
  'undo',
] as const;
export const UNDO_STATES = ['ready', 'undone', 'expired', 'not_saved'] as const;

const point = z.object({ x: z.number(), y: z.number(), z: z.number() });

const editSchema = z.object({
  id: z.uuid(),
  tool: z.enum(EDIT_TOOLS),
  status: z.enum(EDIT_STATUSES),
  at: z.iso.datetime(),
  context: z.uuid().describe('The id of its run, MCP session or REST call'),
  principal: principalSchema,
  regions: z.array(z.object({ dimension: z.string(), from: point, to: point })),
  blocks: z.number(),
  undoable: z.boolean(),
  undoState: z.enum(UNDO_STATES).describe('`ready`, or why it cannot be undone'),
  undoes: z.uuid().optional().describe('For an undo: the edit that it took back'),
  error: failureSchema.optional(),
});
export type EditSummary = z.infer<typeof editSchema>;

export const editQuerySchema = z.strictObject(pageQuery);

/** Newest first. */
export const listEdits = defineRequest({
  service,
  name: 'list-edits',
  effect: 'read',
  input: editQuerySchema.extend({ context: z.uuid().optional(), onlyUndoable: z.boolean().default(false) }),
  output: pageOf(editSchema),
});

export const MAX_SCHEMATIC_BYTES = 16 * 1024 * 1024;
export const SCHEMATIC_PART_BYTES = 512 * 1024;

/** `directories` are where agent-orchestrator runs, so it sends a file ahead, in order. The connector keeps it briefly. */
export const sendSchematicPart = defineRequest({
  service,
  name: 'send-schematic-part',
  effect: 'read',
  input: z.object({ id: z.uuid(), index: z.number().int().min(0), base64: z.string() }),
  output: nothing,
});

export async function sendInParts(
  id: string,
  bytes: Buffer,
  send: (part: InputOf<typeof sendSchematicPart>) => Promise<unknown>,
): Promise<void> {
  for (let index = 0; index * SCHEMATIC_PART_BYTES < bytes.length; index++)
    await send({
      id,
      index,
      base64: bytes.toString('base64', index * SCHEMATIC_PART_BYTES, (index + 1) * SCHEMATIC_PART_BYTES),
    });
}

const schematic = z.uuid().optional().describe('The id under which `file` was sent');

/** The second half of `build_structure`. `input` and the answer are the tool's. */
export const startBuild = defineRequest({
  service,
  name: 'start-build',
  effect: 'write',
  timeoutMs: 53_000,
  input: z.object({ contextId: z.uuid(), principal: principalSchema, input: z.unknown(), schematic }),
  output: z.unknown(),
});

/** The part of `undo_run` that is in the game. The answer is the tool's. */
export const undoRunEdits = defineRequest({
  service,
  name: 'undo-run-edits',
  effect: 'write',
  timeoutMs: 53_000,
  input: z.object({ contextId: z.uuid(), principal: principalSchema, runId: z.uuid().optional(), force: z.boolean() }),
  output: z.unknown(),
});

/**
 * How many blocks a tool call would set, with nothing changed. It is 0 for a dry run and for a call that is no edit,
 * and null for a `fill`, `setblock` or `clone` whose place cannot be resolved. A bad blueprint fails as its call would.
 * agent-orchestrator sends a `file` ahead and then asks this.
 */
export const measureEdit = defineRequest({
  service,
  name: 'measure-edit',
  effect: 'read',
  timeoutMs: 45_000,
  input: z.object({ tool: z.string(), input: z.unknown(), schematic }),
  output: z.object({ blocks: z.number().nullable() }),
});

export const undoRunRequestSchema = z.strictObject({
  force: z
    .boolean()
    .default(false)
    .describe('Restores whole boxes, over later edits and whatever players have built there since'),
});

export const runUndoSchema = z.object({
  status: z.enum(['running', 'done']).describe('While it is `running`, ask again for the rest'),
  undoneCount: z.number(),
  undone: z.array(z.object({ editId: z.uuid(), undoId: z.uuid() })).describe('The first 100, newest edit first'),
  skippedCount: z.number(),
  skipped: z
    .array(
      failureSchema.extend({
        editId: z.uuid(),
        inTheWay: z.uuid().optional().describe('The run, MCP session or REST call whose later edit overlaps it'),
      }),
    )
    .describe('The first 100 edits that still stand, and why'),
  redoId: z.uuid().describe('As `runId` of the tool undo_run, it takes this undo back'),
  irreversibleCount: z.number(),
  irreversible: z
    .array(z.object({ tool: z.string(), what: z.string() }))
    .describe('The first 100 other changes that the run asked for, such as items given. No undo takes them back.'),
  notes: z.array(z.string()),
});
export type RunUndo = z.infer<typeof runUndoSchema>;

/** Stops the run if it is still going. */
export const undoWholeRun = defineRequest({
  service: 'agent-orchestrator',
  name: 'undo-run',
  effect: 'write',
  timeoutMs: 58_000,
  input: undoRunRequestSchema.extend({ id: z.uuid(), principal: principalSchema }),
  output: runUndoSchema,
});

const regionSchema = z.object({ dimension: z.string(), box: z.object({ min: point, max: point }) });

/** What `force` would let an edit do to other people's things, with nothing changed. Takes a file as `measureEdit` does. */
export const assessForce = defineRequest({
  service,
  name: 'assess-force',
  effect: 'read',
  timeoutMs: 30_000,
  input: z.object({ tool: z.string(), input: z.unknown(), schematic, principal: principalSchema }),
  output: z.object({
    harm: z.string().nullable().describe('As the end of "It would ..."'),
    places: z.array(regionSchema).describe('Where a yes holds for the rest of the run'),
  }),
});
