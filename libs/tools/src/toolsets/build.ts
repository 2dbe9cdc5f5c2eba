import { z } from 'zod';
import { blockArgument, blockPosition, blueprintFields } from '../blueprint-fields.ts';
import { LONG_CALL_MS } from '../body-fields.ts';
import { defineTool } from '../definition.ts';
import { areaForce, buildView, editView, editWait } from '../edit-fields.ts';
import { dimensionArgument } from '../fields.ts';
import { uuid, wording } from '../text-kinds.ts';

const edits = { toolset: 'build', service: 'mc-connector', effect: 'privileged', timeoutMs: LONG_CALL_MS } as const;

const buildOptions = {
  dimension: dimensionArgument,
  dryRun: z
    .boolean()
    .default(false)
    .describe('Changes nothing, and gives the bounds, counts and what it would destroy'),
  force: areaForce,
  waitSeconds: editWait,
};

const undoForce = z
  .boolean()
  .default(false)
  .describe('Restores its whole box, over later edits and whatever players have built there since. Operators only.');

export const fillBlocks = defineTool({
  ...edits,
  name: 'fill_blocks',
  description: 'Fills a box with one block, anywhere, up to 512 a side and 4,000,000 in all. It can be undone.',
  approval: 'edit',
  input: z.strictObject({
    from: blockPosition,
    to: blockPosition,
    block: blockArgument.describe('Such as "stone" or "oak_log[axis=x]"'),
    hollow: z.boolean().default(false).describe('Only the six faces; the inside stays as it is'),
    replace: z.string().trim().min(1).max(200).optional().describe('Only where this block or #tag is, such as "air"'),
    ...buildOptions,
  }),
  output: buildView,
});

export const buildStructure = defineTool({
  ...edits,
  service: 'agent-orchestrator',
  name: 'build_structure',
  description:
    'Builds from layers and shapes, or from a .schem file, with commands. It loads the chunks and places supports ' +
    'first, and can be undone. Prefer it to many fill commands. scan_blocks shows the ground beforehand.',
  approval: 'edit',
  input: z
    .strictObject({
      ...blueprintFields,
      file: z.string().min(1).max(4_096).optional().describe('A Sponge .schem in a working directory'),
      skipAir: z.boolean().default(false).describe("The structure's air leaves the world's blocks as they are"),
      ...buildOptions,
    })
    .refine(
      ({ file, layers, shapes }) => (file === undefined) !== ((layers ?? shapes) === undefined),
      'give either layers and shapes, or file',
    ),
  output: buildView,
});

export const undo = defineTool({
  ...edits,
  name: 'undo',
  description:
    'Puts back the blocks and containers that one edit changed: a build, or a fill, setblock or clone command. ' +
    'What has changed there since stays. Entities are not restored. An undo is an edit too, so its id can be undone.',
  approval: 'undo',
  input: z.strictObject({
    editId: z.uuid().optional().describe('By default your newest edit that still stands'),
    force: undoForce,
    waitSeconds: editWait,
  }),
  output: editView,
});

export const undoRun = defineTool({
  ...edits,
  service: 'agent-orchestrator',
  name: 'undo_run',
  description: 'Undoes every edit of a run or session, newest first. While it is `running`, call it again.',
  approval: 'undo',
  input: z.strictObject({ runId: z.uuid().optional().describe('By default this one'), force: undoForce }),
  output: z.object({
    status: z.enum(['running', 'done']),
    undoneCount: z.number(),
    undone: z.array(z.object({ editId: uuid(), undoId: uuid() })),
    skippedCount: z.number(),
    skipped: z.array(z.object({ editId: uuid(), code: wording(), message: wording() })),
    redoId: uuid().describe('As `runId`, it takes this undo back'),
    notes: z.array(wording()),
  }),
});

export const editStatus = defineTool({
  ...edits,
  effect: 'read',
  name: 'edit_status',
  description: 'Shows an edit, and can wait for it to end. With no id, your newest 20.',
  input: z.strictObject({ editId: z.uuid().optional(), waitSeconds: z.number().min(0).max(50).default(0) }),
  output: z.object({ edits: z.array(editView) }),
});

export const editCancel = defineTool({
  ...edits,
  name: 'edit_cancel',
  description: 'Stops a running edit. What it has placed stays until it is undone.',
  approval: 'harmless',
  input: z.strictObject({ editId: z.uuid() }),
  output: editView,
});
