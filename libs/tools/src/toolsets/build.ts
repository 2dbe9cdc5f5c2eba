import { z } from 'zod';
import { blockArgument, blockPosition, blueprintFields, fileArgument } from '../blueprint-fields.ts';
import { LONG_CALL_MS, point } from '../body-fields.ts';
import { defineTool } from '../definition.ts';
import { areaForce, blockCounts, buildView, editView, editWait } from '../edit-fields.ts';
import { dimensionArgument } from '../fields.ts';
import { callersOwn, playerText, storedText, uuid, wording } from '../text-kinds.ts';

const edits = { toolset: 'build', service: 'mc-connector', effect: 'privileged', timeoutMs: LONG_CALL_MS } as const;

const buildOptions = {
  dimension: dimensionArgument,
  dryRun: z
    .boolean()
    .default(false)
    .describe('Changes nothing, and gives a planId, warnings and what it would destroy'),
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
  takesDesign: true,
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
    'Builds from layers and shapes, or from a schematic, with commands. It loads the chunks and places supports ' +
    'first, and can be undone. Prefer it to many fill commands.',
  approval: 'edit',
  takesDesign: true,
  input: z
    .strictObject({
      ...blueprintFields,
      origin: blueprintFields.origin.optional(),
      planId: z
        .uuid()
        .optional()
        .describe("A dry run's, or an edit's id, in place of the design. Other fields change it."),
      file: fileArgument.optional().describe('A schematic: its name, or words of that'),
      skipAir: z.boolean().default(false).describe("The structure's air leaves the world's blocks as they are"),
      ...buildOptions,
    })
    .refine(
      ({ file, layers, shapes }) => (file === undefined) !== ((layers ?? shapes) === undefined),
      'give either layers and shapes, or file, or planId',
    ),
  output: buildView,
});

const selection = {
  editId: z.uuid().optional().describe("That edit's build alone, without the land around it"),
  from: blockPosition.optional().describe('With `to`, in place of editId: all that is in a box'),
  to: blockPosition.optional(),
};

const oneSelection = z.refine<{ editId?: string; from?: object; to?: object }>(
  ({ editId, from, to }) => (editId === undefined ? !!from && !!to : !from && !to),
  'give either editId, or from and to',
);

export const transformBlocks = defineTool({
  ...edits,
  name: 'transform_blocks',
  description:
    'Copies, moves, turns or mirrors a build, or swaps its materials, with its signs, items and item frames. With no ' +
    'copyTo or moveTo it is changed where it stands. It is one edit, and can be undone.',
  approval: 'edit',
  input: z
    .strictObject({
      ...selection,
      copyTo: blockPosition.optional().describe("Where the copy's lowest corner goes: its least x, y and z"),
      moveTo: blockPosition.optional().describe('Where its lowest corner goes'),
      rotation: blueprintFields.rotation.describe('Degrees clockwise'),
      mirror: blueprintFields.mirror.describe('"x" swaps east and west, and "z" north and south, before it turns'),
      swap: z
        .record(z.string().trim().min(1).max(200), blockArgument)
        .refine((pairs) => Object.keys(pairs).length <= 100, 'a swap has at most 100 pairs')
        .optional()
        .describe(
          'Materials in all their forms, or blocks: {"oak": "spruce", "glass_pane": "iron_bars"}. States are kept.',
        ),
      ...buildOptions,
    })
    .check(oneSelection)
    .refine(({ copyTo, moveTo }) => !copyTo || !moveTo, 'give copyTo or moveTo, not both')
    .refine(
      ({ copyTo, moveTo, rotation, mirror, swap }) =>
        rotation !== 0 || (copyTo ?? moveTo ?? mirror ?? swap) !== undefined,
      'give copyTo, moveTo, rotation, mirror or swap',
    ),
  output: buildView,
});

export const saveStructure = defineTool({
  ...edits,
  name: 'save_structure',
  description: 'Saves a build or a box in the schematics folder, for build_structure, WorldEdit or Litematica.',
  input: z
    .strictObject({
      ...selection,
      dimension: dimensionArgument,
      file: fileArgument.describe('Such as "tavern.schem" or "tavern.litematic"'),
      overwrite: z.boolean().default(false).describe('Replaces a file of that name, for good'),
    })
    .check(oneSelection),
  output: z.object({
    file: wording(),
    bytes: z.number(),
    size: point,
    blocks: z.number().describe('Without air'),
    entities: z.number(),
    notes: z.array(wording()),
  }),
});

export const listSchematics = defineTool({
  ...edits,
  effect: 'read',
  name: 'list_schematics',
  description: "Lists the schematics folder, with each file's size and main materials. A name's tag works as `file`.",
  input: z.strictObject({ search: storedText(z.string().max(200)).optional().describe('Words of the name') }),
  output: z.object({
    files: z
      .array(
        z.object({
          file: playerText(),
          size: point.optional(),
          blocks: z.number().optional().describe('Without air'),
          counts: blockCounts.optional().describe('The 10 commonest'),
          problem: wording().optional().describe('Why it cannot be built'),
        }),
      )
      .describe('The first 20'),
    total: z.number(),
  }),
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
  input: z.strictObject({
    runId: z.uuid().optional().describe('By default this one, or else the last turn of its conversation'),
    force: undoForce,
  }),
  output: z.object({
    status: z.enum(['running', 'done']),
    undoneCount: z.number(),
    undone: z.array(z.object({ editId: uuid(), undoId: uuid() })),
    skippedCount: z.number(),
    skipped: z.array(
      z.object({
        editId: uuid(),
        code: wording(),
        message: wording(),
        inTheWay: uuid().optional().describe('The run with the later edit'),
      }),
    ),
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

export const getDesign = defineTool({
  ...edits,
  effect: 'read',
  service: 'agent-orchestrator',
  name: 'get_design',
  description: 'Gives the input of an earlier build or dry run of yours, to change and build again.',
  showsWorld: (_, { isOutsideText }) => isOutsideText === true,
  input: z.strictObject({ planId: z.uuid().describe("Or an edit's id") }),
  output: z.object({
    tool: wording(),
    input: callersOwn(),
    isOutsideText: z.boolean().describe('True if it was made after a picture of the world, which it may repeat'),
  }),
});

export const editCancel = defineTool({
  ...edits,
  name: 'edit_cancel',
  description: 'Stops a running edit. What it has placed stays until it is undone.',
  approval: 'harmless',
  input: z.strictObject({ editId: z.uuid() }),
  output: editView,
});
