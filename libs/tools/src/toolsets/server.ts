import { z } from 'zod';
import { blockPosition } from '../blueprint-fields.ts';
import { LONG_CALL_MS } from '../body-fields.ts';
import { defineTool } from '../definition.ts';
import { blockCounts, sighting } from '../edit-fields.ts';
import { dimensionArgument, idArgument, positionFields } from '../fields.ts';
import { accountName, chatArgument, knownId, playerArgument, playerText, uuid, wording } from '../text-kinds.ts';

const toolset = 'server';
const service = 'mc-connector';

const position = { x: z.number(), y: z.number(), z: z.number() };

const item = z.object({
  id: knownId(),
  count: z.number(),
  customName: playerText().optional(),
});

const enchantments = z.array(z.object({ id: knownId(), level: z.number() })).optional();

const carried = item.extend({
  enchantments,
  contents: z.array(item.extend({ enchantments })).optional().describe('What a shulker box or a bundle holds'),
});

const entity = z.object({
  uuid: uuid(),
  type: knownId().nullable().describe('Null for a type that is in no registry we know'),
  ...position,
  health: z.number().optional(),
  name: accountName().optional().describe("A player's account"),
  customName: playerText().optional(),
  item: item.optional().describe('What a dropped item or an item frame holds'),
});

export const getServerInfo = defineTool({
  name: 'get_server_info',
  description:
    "The game's version, which decides the syntax of commands, items and text, with the number of players, the " +
    'time of day, the difficulty and whether the bot is online.',
  toolset,
  service,
  effect: 'read',
  input: z.strictObject({}),
  output: z.object({
    version: wording().nullable().describe('Such as "1.21.4"; null when the server does not tell'),
    playersOnline: z.number(),
    maxPlayers: z.number(),
    timeOfDay: z.number().nullable().describe('In ticks: 0 is dawn, 6000 noon, 18000 midnight'),
    difficulty: z.enum(['peaceful', 'easy', 'normal', 'hard']).nullable(),
    bots: z
      .array(z.object({ name: accountName(), online: z.boolean() }))
      .optional()
      .describe('Where there are several'),
    bot: z.object({ online: z.boolean(), reason: wording().optional() }),
  }),
});

export const listPlayers = defineTool({
  name: 'list_players',
  description: 'The players who are online, without the bot.',
  toolset,
  service,
  effect: 'read',
  input: z.strictObject({}),
  output: z.object({ players: z.array(z.object({ name: accountName(), uuid: uuid() })) }),
});

export const getPlayer = defineTool({
  name: 'get_player',
  description: "A player's position, facing, health, food, game mode, inventory, and what they look at. Offline too.",
  isConfidential: ({ online, enderChest }) => !online || (Array.isArray(enderChest) && enderChest.length > 0),
  toolset,
  service,
  effect: 'read',
  input: z.strictObject({ player: playerArgument().describe("The account's name") }),
  output: z.object({
    name: accountName(),
    uuid: uuid(),
    online: z.boolean().describe('Only operators are shown a player who is offline'),
    ageSeconds: z.number().describe('Since the server saved their file; 0 is live'),
    ...position,
    dimension: knownId(),
    yaw: z.number(),
    pitch: z.number(),
    facing: z.enum(['north', 'east', 'south', 'west']),
    gameMode: z.enum(['survival', 'creative', 'adventure', 'spectator']),
    health: z.number().describe('20 is full'),
    food: z.number().describe('20 is full'),
    xpLevel: z.number(),
    lookingAt: z
      .object({
        ...position,
        block: knownId().nullable(),
        face: z.enum(['up', 'down', 'north', 'east', 'south', 'west']),
      })
      .nullable()
      .optional()
      .describe('The first block within 96, past grass. Null for the sky.'),
    lookingAtEntity: entity.optional().describe('One that stands before that block, within 24'),
    heldItem: carried.nullable(),
    inventory: z.array(
      carried.extend({ slot: wording().describe('As the item command names it, such as "hotbar.0"') }),
    ),
    enderChest: z
      .array(carried.extend({ slot: wording() }))
      .optional()
      .describe('For operators'),
  }),
});

export const queryEntities = defineTool({
  name: 'query_entities',
  description:
    'Finds loaded entities, nearest first, around a player or a position. With neither it searches every ' +
    'loaded chunk. Use a UUID from the result to aim a command at one entity.',
  toolset,
  service,
  effect: 'read',
  input: z.strictObject({
    type: idArgument().optional().describe('Such as "zombie"; any type by default'),
    player: playerArgument().optional().describe('Search around this player'),
    ...z.object(positionFields).partial().shape,
    dimension: dimensionArgument,
    radius: z.number().positive().max(1024).optional().describe('In blocks; 64 by default'),
    limit: z.number().int().min(1).max(100).default(20),
  }),
  output: z.object({
    total: z.number().describe('How many match, which may be more than are listed'),
    entities: z.array(entity),
  }),
});

export const broadcastMessage = defineTool({
  name: 'broadcast_message',
  description:
    'Shows a chat message to everyone, or to one player. MiniMessage styles it: colours (<red>, <#ff8800>), <bold>, ' +
    '<italic>, <underlined>, <strikethrough>, <obfuscated>, <gradient:red:blue>, <rainbow>, <reset> and <newline>. ' +
    'A tag such as <text1> is shown as the text that it stands for.',
  toolset,
  service,
  effect: 'write',
  approval: 'harmless',
  input: z.strictObject({
    message: chatArgument(4_000),
    player: playerArgument().optional().describe('The only player to see it'),
  }),
  output: z.object({ recipients: z.number().describe('How many players it was sent to') }),
});

export const getPromptPlayer = defineTool({
  name: 'get_prompt_player',
  description: 'Names the player whose prompt this is: the one that "me" and "here" refer to.',
  toolset,
  service: 'agent-orchestrator',
  effect: 'read',
  input: z.strictObject({}),
  output: z.object({
    player: z
      .object({ name: accountName(), uuid: uuid().nullable(), online: z.boolean() })
      .nullable()
      .describe('Null when the call is on behalf of no player'),
  }),
});

export const revealText = defineTool({
  name: 'reveal_text',
  description:
    'Shows the text behind a tag such as <text1>. A player may have written it, so after this call commands and code ' +
    'are refused for the rest of the run or session. Do all privileged work first. To show the text to people you do ' +
    'not need this: put the tag in your reply or in broadcast_message.',
  toolset,
  service: 'agent-orchestrator',
  effect: 'read',
  taints: true,
  input: z.strictObject({
    tag: z.string().regex(/^<?text\d{1,9}>?$/, 'expected a tag such as "<text1>"'),
  }),
  output: z.object({ text: wording() }),
});

const registrySource = {
  sourceVersion: wording().describe('The game version that the ids come from'),
  note: wording().optional().describe('Present when that is older than the server, so that ids may be missing'),
};

export const getRegistryKeys = defineTool({
  name: 'get_registry_keys',
  description: 'Lists the registries that get_registry_values can search: items, blocks, entities, sounds and so on.',
  toolset,
  service,
  effect: 'read',
  input: z.strictObject({}),
  output: z.object({ registries: z.array(z.object({ name: wording(), size: z.number() })), ...registrySource }),
});

export const getRegistryValues = defineTool({
  name: 'get_registry_values',
  description: "Looks up this version's real ids in one registry. Use it before a command whose id you are unsure of.",
  toolset,
  service,
  effect: 'read',
  input: z.strictObject({
    registry: z.string().min(1).max(100).describe('Such as "item", "block", "entity_type" or "mob_effect"'),
    filter: z
      .string()
      .max(200)
      .optional()
      .describe('Words that an id must all contain. "*" matches anything, and "|" separates alternatives.'),
  }),
  output: z.object({
    values: z.array(knownId()).describe('At most 200'),
    total: z.number().describe('How many match; narrow the filter when this is over 200'),
    ...registrySource,
  }),
});

export const getBlock = defineTool({
  name: 'get_block',
  description: "The block at a position, from the bot's view or else the saved world. `is` tests it in the live world.",
  toolset,
  service,
  effect: 'read',
  input: z.strictObject({
    ...blockPosition.shape,
    dimension: dimensionArgument,
    is: z.string().trim().min(1).max(200).optional().describe('A block, such as "oak_door[open=true]", or a #tag'),
  }),
  output: z.object({
    block: knownId().nullable().describe('Null when only `is` could be tested, and it is not that'),
    states: wording().optional().describe('Such as "facing=east,half=top"'),
    matches: z.boolean().optional(),
    ...sighting,
  }),
});

export const scanBlocks = defineTool({
  name: 'scan_blocks',
  description:
    "Counts the blocks in a box of up to 262,144, from the bot's view or else the saved world. It also gives the " +
    'height of the ground, and can find blocks or draw the box. Look before you build.',
  showsWorld: (_, { layers }) => layers !== undefined,
  toolset,
  service,
  effect: 'read',
  timeoutMs: LONG_CALL_MS,
  input: z.strictObject({
    from: blockPosition,
    to: blockPosition,
    dimension: dimensionArgument,
    find: z.array(idArgument()).min(1).max(20).optional().describe('Blocks whose positions to list'),
    limit: z.number().int().min(1).max(1_000).default(50).describe('Of those positions'),
    draw: z
      .boolean()
      .default(false)
      .describe('Gives layers as build_structure takes them, for up to 8,192 blocks. Commands then wait for a yes.'),
    waitSeconds: z.number().min(0).max(45).default(4).describe('With RCON alone, the time for finding positions'),
  }),
  output: z.object({
    counts: blockCounts.describe('The 100 commonest'),
    unknown: z.number().describe('Blocks that could not be seen'),
    surface: z
      .object({ lowest: z.number(), highest: z.number() })
      .nullable()
      .describe("The range in y of each column's top block that is not air"),
    found: z.array(z.object({ block: knownId(), ...position })).optional(),
    palette: z.record(wording(), wording()).optional(),
    layers: z.array(z.array(wording())).optional(),
    notes: z.array(wording()).optional(),
    ...sighting,
  }),
});
