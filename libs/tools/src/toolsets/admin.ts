import { HISTORY_KINDS, MODERATION_ACTIONS } from '@lodewright/contracts';
import { z } from 'zod';
import { blockPosition } from '../blueprint-fields.ts';
import { itemCounts, LONG_CALL_MS, place, point } from '../body-fields.ts';
import { defineTool } from '../definition.ts';
import { areaForce, buildView, editWait } from '../edit-fields.ts';
import { dimensionArgument, idArgument, positionFields } from '../fields.ts';
import { picture } from '../picture.ts';
import { accountName, knownId, playerArgument, playerText, storedText, uuid, wording } from '../text-kinds.ts';
import { timeArgument } from '../time-argument.ts';

const admin = { toolset: 'admin', service: 'mc-connector', timeoutMs: LONG_CALL_MS } as const;

const since = timeArgument().optional().describe('An age such as "90m" or "2d", or a time in ISO 8601');
const notes = z.array(wording()).describe('What could not be looked at, and what else bears on the answer');
const ageSeconds = z.number().describe('Since the server saved it; 0 is live');
const limit = (usual: number, most: number): z.ZodDefault<z.ZodNumber> =>
  z.number().int().min(1).max(most).default(usual);
const scanWait = z.number().min(0).max(40).default(20).describe('After this it answers with what it has read so far');
const box = { from: blockPosition, to: blockPosition, dimension: dimensionArgument };
const snapshotArgument = storedText(z.string().trim().min(1).max(100)).describe(
  'An id or a label, or a time or an age for the last snapshot before it',
);

const snapshotView = z.object({
  id: uuid(),
  status: z.enum(['running', 'done', 'failed']),
  at: wording(),
  label: wording().optional(),
  scheduled: z.boolean(),
  progress: z.object({ step: wording(), done: z.number(), total: z.number() }).optional(),
  worldBytes: z.number().optional(),
  addedBytes: z.number().optional().describe('What it took on the disk, beside what it shares with earlier ones'),
  notes: z.array(wording()).optional(),
  error: z.object({ code: wording(), message: wording() }).optional(),
});

export const getHistory = defineTool({
  ...admin,
  name: 'get_history',
  description:
    'What happened on the server, newest first: joins, leaves, deaths with place and inventory, advancements, ' +
    "chat, starts, stops, lag, and the agent's edits and moderation.",
  effect: 'read',
  input: z.strictObject({
    since,
    until: timeArgument().optional(),
    player: playerArgument().optional(),
    kinds: z.array(z.enum(HISTORY_KINDS)).min(1).max(20).optional(),
    near: z
      .strictObject({
        ...positionFields,
        dimension: dimensionArgument,
        radius: z.number().positive().max(10_000).default(32),
      })
      .optional(),
    limit: limit(50, 200),
    cursor: z
      .string()
      .regex(/^\d{1,14}_\d{1,18}$/, 'pass the `next` of the previous page unchanged')
      .optional()
      .describe('The `next` of the previous page'),
  }),
  output: z.object({
    events: z.array(
      z.object({
        kind: z.enum(HISTORY_KINDS),
        at: wording(),
        proved: z.boolean().describe('False if only the log reports it. A line there can be forged.'),
        player: accountName().optional(),
        position: place.optional(),
        cause: wording().optional().describe('Of a death, such as "death.attack.lava"'),
        message: playerText().optional().describe('The death message'),
        inventory: itemCounts.optional().describe('What they carried at `inventoryAt`, the last look before they died'),
        inventoryAt: wording().optional(),
        text: playerText().optional().describe('Of chat'),
        title: wording().optional().describe('Of an advancement'),
        from: knownId().optional().describe('The dimension that they left'),
        behindMs: z.number().optional(),
        edit: z.object({ id: uuid(), tool: wording(), status: wording(), blocks: z.number() }).optional(),
        action: z.enum(MODERATION_ACTIONS).optional(),
        by: accountName().optional().describe('The player or token that asked for an edit or a moderation'),
      }),
    ),
    next: wording().nullable(),
    notes,
  }),
});

export const eraseHistory = defineTool({
  ...admin,
  name: 'erase_history',
  description: "Deletes one player's events and positions for good. It takes an admin token.",
  effect: 'privileged',
  approval: 'erasure',
  input: z.strictObject({ player: playerArgument() }),
  output: z.object({ events: z.number(), visits: z.number() }),
});

export const findItems = defineTool({
  ...admin,
  name: 'find_items',
  description:
    'Who and what holds an item, most first: players online or not, their ender chests, and every saved container ' +
    'and entity, with what is inside shulker boxes and bundles.',
  effect: 'read',
  input: z.strictObject({ item: idArgument(), limit: limit(20, 200), waitSeconds: scanWait }),
  output: z.object({
    holders: z.array(
      z.object({
        player: accountName().optional(),
        uuid: uuid().optional().describe("A player's, also where their name is not known"),
        inEnderChest: z.number().optional().describe("Of a player's count"),
        position: place.optional().describe('Of a container or an entity'),
        type: knownId().optional(),
        count: z.number(),
        ageSeconds,
      }),
    ),
    total: z.number().describe('Of the item, in all holders'),
    holderCount: z.number(),
    complete: z.boolean().describe('False while a large world is still being read. Ask again.'),
    notes,
  }),
});

export const rankPlayers = defineTool({
  ...admin,
  name: 'rank_players',
  description: "Ranks all players, online or not, by one of the game's statistics or by an item that they have.",
  effect: 'read',
  input: z.strictObject({
    by: z
      .string()
      .trim()
      .toLowerCase()
      .regex(/^[\w.:/ -]{1,200}$/, 'expected a name such as "play_time" or "mined:diamond_ore"')
      .describe(
        'Such as "play_time", "deaths", "mob_kills", "mined:diamond_ore", "killed:zombie", "mined" for all blocks, ' +
          'or "item:diamond" for inventory and ender chest',
      ),
    since,
    limit: limit(10, 200),
  }),
  output: z.object({
    players: z.array(
      z.object({
        player: accountName().optional().describe('Absent where the server no longer has their name'),
        uuid: uuid().optional(),
        value: z.number(),
        online: z.boolean(),
        ageSeconds,
      }),
    ),
    unit: z.enum(['seconds', 'blocks', 'count']),
    source: z.enum(['statistics', 'history', 'inventories']),
    notes,
  }),
});

export const serverHealth = defineTool({
  ...admin,
  name: 'server_health',
  description:
    'Why the server lags: tick time, its complaints of lag by the hour, the chunks with the most entities, ' +
    'dropped items, hoppers and spawners with who is near, and the likely causes in order.',
  effect: 'read',
  input: z.strictObject({
    since: timeArgument().default('24h').describe('For the complaints of lag'),
    waitSeconds: scanWait.unwrap().default(10).describe('For reading the saved world'),
  }),
  output: z.object({
    tick: z
      .object({
        averageMs: z.number(),
        targetMs: z.number(),
        p95Ms: z.number().optional(),
        p99Ms: z.number().optional(),
      })
      .nullable()
      .describe('Null where the server does not tell'),
    playersOnline: z.number(),
    entities: z.number().describe('That are loaded'),
    lag: z
      .array(z.object({ hour: wording(), count: z.number(), worstMs: z.number() }))
      .describe('The last 48 hours with a "Can\'t keep up", oldest first'),
    chunks: z.array(
      z.object({
        position: z.object({ x: z.number(), z: z.number(), dimension: knownId() }).describe('Its middle'),
        loaded: z.boolean().describe('One that is not costs nothing now'),
        entities: z.number().describe('Without dropped items'),
        commonest: knownId().optional(),
        items: z.number().describe('Dropped stacks'),
        hoppers: z.number(),
        spawners: z.number(),
        near: z.array(accountName()).describe('The players within 128 blocks, nearest first'),
        ageSeconds: ageSeconds.describe('Of the counts that come from the saved world'),
      }),
    ),
    notes,
    causes: z.array(wording()).describe('The likeliest first'),
  }),
});

export const snapshotWorld = defineTool({
  ...admin,
  name: 'snapshot_world',
  description:
    'Backs up the whole world while the server runs. It stores only what has changed since the last snapshot.',
  effect: 'write',
  approval: 'harmless',
  input: z.strictObject({
    label: storedText(z.string().trim().min(1).max(100)).optional(),
    waitSeconds: editWait.describe('After this, poll with list_snapshots'),
  }),
  output: snapshotView,
});

export const listSnapshots = defineTool({
  ...admin,
  name: 'list_snapshots',
  description: 'Lists the snapshots, newest first, with the schedule. It can wait for one that is running.',
  effect: 'read',
  input: z.strictObject({
    id: z.uuid().optional(),
    limit: limit(20, 500),
    waitSeconds: z.number().min(0).max(50).default(0),
  }),
  output: z.object({ snapshots: z.array(snapshotView), total: z.number(), usedBytes: z.number(), schedule: wording() }),
});

const blockTally = z.array(z.object({ block: knownId(), count: z.number(), first: point }));

export const worldChanges = defineTool({
  ...admin,
  name: 'world_changes',
  description:
    'Compares a box of up to 2,000,000 blocks with a snapshot, by default the newest: what was broken, placed or taken ' +
    "from containers, without nature's own changes. It names suspects with the evidence, which is never proof.",
  effect: 'read',
  showsWorld: (_, { png }) => png !== undefined,
  input: z
    .strictObject({
      ...box,
      since,
      snapshot: snapshotArgument.optional(),
      picture: z.boolean().default(true).describe('Shows broken blocks red, placed ones green and looted ones yellow'),
    })
    .refine((input) => !input.since || !input.snapshot, 'give since or snapshot, not both'),
  output: z.object({
    snapshot: z.object({ id: uuid(), at: wording() }),
    changed: z.number().describe('Blocks that were broken, placed or replaced'),
    bounds: z.object({ from: point, to: point }).optional().describe('Around all that changed, for restore_area'),
    broken: blockTally.describe('The 30 commonest'),
    placed: blockTally,
    taken: itemCounts.describe("What the box's containers have less of, all together"),
    containers: z.array(point.extend({ type: knownId(), taken: itemCounts })).describe('The 20 that lost most'),
    suspects: z.array(z.object({ player: accountName(), why: wording() })).describe('The likeliest first'),
    notes,
    png: picture(),
  }),
});

export const restoreArea = defineTool({
  ...admin,
  name: 'restore_area',
  description:
    "Puts a box's blocks and containers back as a snapshot has them. It is an edit, which undo takes back. " +
    'Its notes say which items it copies: whoever took them still has them.',
  effect: 'privileged',
  approval: 'edit',
  input: z.strictObject({
    ...box,
    snapshot: snapshotArgument,
    items: z.boolean().default(true).describe('With false, containers keep what they have now, or come back empty'),
    dryRun: z.boolean().default(false).describe('Changes nothing, and says what it would copy and destroy'),
    force: areaForce,
    waitSeconds: editWait,
  }),
  output: buildView,
});

export const moderatePlayer = defineTool({
  ...admin,
  name: 'moderate_player',
  description: 'Kicks, bans, pardons, whitelists or unwhitelists one player. A person is shown who, and must approve.',
  effect: 'privileged',
  approval: 'moderation',
  input: z.strictObject({
    player: playerArgument(),
    action: z.enum(MODERATION_ACTIONS),
    reason: z.string().trim().max(200).optional().describe('For a kick or a ban. The player is shown it.'),
  }),
  output: z.object({
    player: accountName(),
    action: z.enum(MODERATION_ACTIONS),
    changed: z.boolean().describe('False if it already was so'),
    notes: z.array(wording()),
  }),
});
