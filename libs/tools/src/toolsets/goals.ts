import { GOAL_STATUSES } from '@lodewright/contracts';
import { z } from 'zod';
import { doneWhenArgument } from '../condition.ts';
import { defineTool } from '../definition.ts';
import { recordId } from '../fields.ts';
import { storedText, wording } from '../text-kinds.ts';

const goals = { toolset: 'goals', service: 'agent-orchestrator' } as const;

const title = storedText(z.string().trim().min(1).max(200));
const priority = z.number().int().min(0).max(100);

const goal = z.object({
  id: z.number(),
  parent: z.number().nullable(),
  title: wording(),
  status: z.enum(GOAL_STATUSES),
  priority: z.number(),
  doneWhen: wording().nullable(),
  outcome: wording().nullable(),
});

export const agentBrief = defineTool({
  ...goals,
  name: 'agent_brief',
  description:
    'Answers "where am I, and what was I doing": the world, the bot, the next goal, and nearby and recent memories. ' +
    'An operator also learns what happened while they were away.',
  effect: 'read',
  isConfidential: ({ away }) => away !== undefined,
  input: z.strictObject({}),
  output: z.object({
    world: wording(),
    position: wording().nullable().describe("Of the prompt's player, or else of the bot"),
    vitals: wording().nullable().describe("The bot's"),
    job: wording().nullable().describe("The bot's running job, or else its last"),
    map: wording().nullable(),
    nextGoal: z.object({ id: z.number(), path: z.array(wording()), doneWhen: wording().nullable() }).nullable(),
    openGoals: z.number(),
    nearby: z.array(wording()),
    recent: z.array(wording()),
    away: z
      .object({ since: wording(), happened: z.array(wording()) })
      .optional()
      .describe('For an operator: since their player last left, or else in the last day. get_history has it all.'),
    lastDeath: wording().optional().describe('For the companion: where the player whom it serves last died'),
  }),
});

export const goalAdd = defineTool({
  ...goals,
  name: 'goal_add',
  description:
    'Notes a goal that lasts between prompts. Give `parent` to make it a step of another. Nothing runs a goal: what should happen by itself, whenever or at a set time, takes a rule.',
  effect: 'write',
  approval: 'harmless',
  input: z.strictObject({
    title,
    parent: recordId.optional(),
    priority: priority.default(50).describe('0 to 100. Among siblings, the highest comes first.'),
    doneWhen: doneWhenArgument.optional(),
  }),
  output: goal.extend({ note: wording().optional().describe('What of `doneWhen` cannot be checked') }),
});

export const goalUpdate = defineTool({
  ...goals,
  name: 'goal_update',
  description: 'Changes a goal. "done" is refused, with what is missing, while its condition is false in the world.',
  effect: 'write',
  approval: 'harmless',
  input: z
    .strictObject({
      id: recordId,
      status: z.enum(GOAL_STATUSES).optional(),
      outcome: storedText(z.string().max(1_000)).optional().describe('How it ended, or what blocks it'),
      title: title.optional(),
      parent: recordId.nullable().optional(),
      priority: priority.optional(),
      doneWhen: doneWhenArgument.nullable().optional(),
    })
    .refine(
      ({ status, doneWhen }) => status !== 'done' || doneWhen === undefined,
      'doneWhen cannot change in the call that marks a goal done',
    ),
  output: goal.extend({
    check: z.enum(['passed', 'unchecked']).optional().describe('On "done": whether the world confirmed it'),
    note: wording().optional().describe('Why it could not'),
  }),
});

export const goalList = defineTool({
  ...goals,
  name: 'goal_list',
  description: 'Lists the tree of goals, parents first, 50 at a time, and names the one to work on next.',
  effect: 'read',
  input: z.strictObject({
    finished: z.boolean().default(false).describe('Also list those that are done, failed or dropped'),
    offset: z.number().int().min(0).default(0),
  }),
  output: z.object({
    goals: z.array(goal.extend({ depth: z.number() })),
    total: z.number(),
    nextGoal: z.number().nullable(),
  }),
});
