import { BOT_EVENT_TYPES } from '@lodewright/contracts';
import { z } from 'zod';
import {
  botField,
  inventoryChange,
  itemCount,
  itemCounts,
  LONG_CALL_MS,
  point,
  selfSchema,
  waitSeconds,
} from '../body-fields.ts';
import { defineTool } from '../definition.ts';
import { dimensionArgument, idArgument, optionalPlaceFields, positionFields, wholePlace } from '../fields.ts';
import { accountName, knownId, playerArgument, playerText, wording } from '../text-kinds.ts';

const sense = { toolset: 'body', service: 'mc-connector', effect: 'read' } as const;
const action = { toolset: 'body', service: 'mc-connector', effect: 'write', timeoutMs: LONG_CALL_MS } as const;

const WALKS = 'The bot walks there first, from up to 48 blocks.';
const at = { ...positionFields, dimension: dimensionArgument.describe("If given, it must be the bot's") };

export const getSelf = defineTool({
  ...sense,
  name: 'get_self',
  description: "The bot's vitals, position, inventory and job, the time, and the nearest entities and resources.",
  input: z.strictObject({ ...botField }),
  output: selfSchema,
});

export const findBlocks = defineTool({
  ...sense,
  name: 'find_blocks',
  description: 'The nearest blocks of some kinds that the bot has in view. An ore includes its deepslate form.',
  input: z.strictObject({
    ...botField,
    blocks: z.array(idArgument()).min(1).max(64),
    radius: z.number().min(1).max(256).default(64),
    limit: z.number().int().min(1).max(500).default(10),
  }),
  output: z.object({
    blocks: z.array(
      point.extend({ block: knownId(), distance: z.number(), buried: z.boolean().describe('No side is uncovered') }),
    ),
    more: z.boolean().describe('Whether there are more within the radius'),
    note: wording().optional(),
  }),
});

export const lookAt = defineTool({
  ...action,
  name: 'look_at',
  description: 'Turns the bot to a block or a player, and names the first block in that line of sight.',
  approval: 'harmless',
  input: z
    .strictObject({ ...botField, ...optionalPlaceFields, player: playerArgument().optional() })
    .check(wholePlace)
    .refine(({ x, player }) => (x === undefined) !== (player === undefined), 'give either x, y and z, or player'),
  output: z.object({ sees: point.extend({ block: knownId() }).nullable() }),
});

export const digBlock = defineTool({
  ...action,
  name: 'dig_block',
  description: `Breaks one block with the best tool, and fetches its drop. ${WALKS}`,
  input: z.strictObject({ ...botField, ...at }),
  output: z.object({ dug: knownId(), ...inventoryChange }),
});

export const placeBlock = defineTool({
  ...action,
  name: 'place_block',
  description: `Places one block from the bot's inventory, against a neighbour. ${WALKS}`,
  input: z.strictObject({ ...botField, ...at, block: idArgument() }),
  output: z.object({ placed: knownId(), ...inventoryChange }),
});

export const useBlock = defineTool({
  ...action,
  name: 'use_block',
  description: `Right-clicks a block, such as a door or a lever, with an empty hand or with \`item\`. ${WALKS}`,
  input: z.strictObject({ ...botField, ...at, item: idArgument().optional() }),
  output: z.object({
    before: wording(),
    after: wording(),
    changed: z.boolean(),
    openedWindow: z.boolean(),
    ...inventoryChange,
  }),
});

export const equipItem = defineTool({
  ...action,
  name: 'equip_item',
  description: "Holds or wears an item from the bot's inventory. Armour is worn unless `slot` says otherwise.",
  approval: 'harmless',
  input: z.strictObject({
    ...botField,
    item: idArgument(),
    slot: z.enum(['hand', 'off_hand', 'head', 'chest', 'legs', 'feet']).optional(),
  }),
  output: z.object({ item: knownId(), slot: wording() }),
});

export const tossItem = defineTool({
  ...action,
  name: 'toss_item',
  description: 'Throws items on the ground, by default all of that kind. For a player, use give_to_player.',
  input: z.strictObject({ ...botField, item: idArgument(), count: itemCount.optional() }),
  output: z.object(inventoryChange),
});

export const eat = defineTool({
  ...action,
  name: 'eat',
  description: 'Eats `item`, or the best safe food that the bot has. It also eats by itself when hungry.',
  // A named item may be a precious one that it carries for somebody.
  approval: ({ item }) => (item === undefined ? 'harmless' : undefined),
  input: z.strictObject({ ...botField, item: idArgument().optional() }),
  output: z.object({ ate: knownId(), food: z.number() }),
});

export const sleep = defineTool({
  ...action,
  name: 'sleep',
  description:
    'Sleeps in the nearest bed within 48 blocks, for up to 15 s. The night passes only if all players sleep.',
  approval: 'harmless',
  input: z.strictObject({ ...botField }),
  output: z.object({ bed: point, nightPassed: z.boolean(), timeOfDay: z.number() }),
});

export const viewContainer = defineTool({
  ...action,
  name: 'view_container',
  description: `Opens a chest, barrel or the like, and remembers its contents for \`recall\`. It then belongs to whoever showed it first. ${WALKS}`,
  input: z.strictObject({
    ...botField,
    ...at,
    share: z.boolean().optional().describe('Whether the bot may use it for everybody'),
  }),
  output: z.object({ block: knownId(), contents: itemCounts, shared: z.boolean() }),
});

export const containerTransfer = defineTool({
  ...action,
  name: 'container_transfer',
  description: `Moves items between the bot and a container, by default all of that kind. ${WALKS}`,
  input: z.strictObject({
    ...botField,
    ...at,
    direction: z.enum(['deposit', 'withdraw']),
    item: idArgument(),
    count: itemCount.optional(),
  }),
  output: z.object({ moved: z.number().describe('Less than asked if items or room ran out'), contents: itemCounts }),
});

export const gesture = defineTool({
  ...action,
  name: 'gesture',
  description:
    'Makes a gesture, to a player if one is named. A job pauses and then goes on. For `crouch` the bot walks up to ' +
    'the player. `hit` is 3 s of bare-handed blows that leave the player at least half their health.',
  approval: ({ kind }) => (kind === 'hit' ? { harm: 'It hits a player.' } : 'harmless'),
  input: z
    .strictObject({
      ...botField,
      kind: z.enum(['wave', 'jump', 'crouch', 'nod', 'hit']),
      player: playerArgument().optional(),
    })
    .refine(({ kind, player }) => kind !== 'hit' || player !== undefined, 'hit needs a player'),
  output: z.object({ distance: z.number().nullable().describe('To the player, afterwards'), blows: z.number() }),
});

export const pollEvents = defineTool({
  ...sense,
  timeoutMs: LONG_CALL_MS,
  name: 'poll_events',
  description: 'What the bot has noticed, oldest first: danger, death, dusk, rare ore and chat. The last 500 are kept.',
  input: z.strictObject({
    ...botField,
    after: z.number().int().min(0).optional().describe("An earlier `next`. By default this run's or session's last."),
    limit: z.number().int().min(1).max(200).default(50),
    waitSeconds: waitSeconds.describe('How long to wait if there is none'),
  }),
  output: z.object({
    events: z.array(
      z.object({
        type: z.enum(BOT_EVENT_TYPES),
        at: wording(),
        message: wording(),
        position: point.optional(),
        player: accountName().optional(),
        text: playerText().optional(),
      }),
    ),
    next: z.number(),
  }),
});
