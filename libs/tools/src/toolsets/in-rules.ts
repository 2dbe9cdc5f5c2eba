// Only a rule's code has these: what they show belongs to that rule, and goes when it does.
import { z } from 'zod';
import { defineTool } from '../definition.ts';
import { chatArgument, commandArgument, playerArgument, uuid } from '../text-kinds.ts';

const display = { toolset: 'rules', service: 'mc-connector', effect: 'write', approval: 'harmless' } as const;
const line = chatArgument(200);
const player = playerArgument().optional().describe('The only player to see it');

export const showTitle = defineTool({
  ...display,
  name: 'show_title',
  description: 'Shows a title in the middle of the screen, or a line in the action bar.',
  input: z
    .strictObject({ player, title: line.optional(), subtitle: line.optional(), actionBar: line.optional() })
    .refine(({ title, subtitle, actionBar }) => title ?? subtitle ?? actionBar, 'give title, subtitle or actionBar'),
  output: z.object({}),
});

export const showBar = defineTool({
  ...display,
  name: 'show_bar',
  description: 'Shows or changes a boss bar. It goes 30 minutes after its last change.',
  input: z
    .strictObject({
      player,
      key: z.string().max(64).optional().describe('Tells several bars of one rule apart'),
      title: line.optional(),
      progress: z.number().default(1).describe('From 0 to 1'),
      color: z.enum(['blue', 'green', 'pink', 'purple', 'red', 'white', 'yellow']).default('blue'),
      hide: z.boolean().default(false),
    })
    .refine(({ title, hide }) => hide || title, 'give a title, or hide: true'),
  output: z.object({}),
});

export const showSidebar = defineTool({
  ...display,
  name: 'show_sidebar',
  description: "Shows lines in everybody's sidebar, from the top down. With no lines, it takes the sidebar away.",
  approval: { harm: "It would take the place of the server's own sidebar." },
  input: z.strictObject({ title: line, lines: z.array(z.union([line, z.literal('')])).max(15) }),
  output: z.object({}),
});

export const offerButtons = defineTool({
  ...display,
  name: 'offer_buttons',
  description:
    'Shows a player buttons in chat. A click on one fires this rule with the kind "button", and ends the offer.',
  input: z.strictObject({
    player: playerArgument(),
    message: chatArgument(1_000),
    buttons: z.array(chatArgument(40)).min(1).max(10).describe('Their labels'),
    seconds: z.number().int().min(5).max(600).default(60),
  }),
  output: z.object({}),
});

export const askAgent = defineTool({
  name: 'ask_agent',
  description: "Starts a run of the agent as the rule's author, on their budget, and does not wait for it.",
  toolset: 'rules',
  service: 'agent-orchestrator',
  effect: 'privileged',
  approval: 'harmless',
  input: z.strictObject({
    prompt: commandArgument(z.string().trim().min(1).max(4_000)),
    player: playerArgument().optional().describe('The player that "me" means, who also sees the replies'),
  }),
  output: z.object({ id: uuid() }),
});
