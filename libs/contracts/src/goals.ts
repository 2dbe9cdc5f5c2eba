import { z } from 'zod';
import { authorshipFields, editorField, readerField, writerSchema } from './memory.ts';
import { defineRequest } from './messages.ts';

const service = 'memory';

export const GOAL_STATUSES = ['pending', 'active', 'blocked', 'done', 'failed', 'dropped'] as const;

interface Position {
  x: number;
  y: number;
  z: number;
  dimension?: string;
}

/** Exactly one key is set. The tool's input schema has checked that. */
export interface Condition {
  has?: { item: string; count: number; player?: string };
  at?: Position & { radius: number; player?: string };
  block?: Position & { is: string };
  all?: Condition[];
  any?: Condition[];
}

const fieldsSchema = z.object({
  title: z.string(),
  parent: z.number().nullable(),
  priority: z.number(),
  status: z.enum(GOAL_STATUSES),
  outcome: z.string().nullable(),
  doneWhen: z.custom<Condition | string | null>(),
});

export const goalSchema = fieldsSchema.extend({
  id: z.number(),
  ...authorshipFields,
  ...editorField,
  revision: z.number(),
});
export type Goal = z.infer<typeof goalSchema>;

export const addGoal = defineRequest({
  service,
  name: 'add-goal',
  effect: 'write',
  input: z.object({ writer: writerSchema, fields: fieldsSchema.omit({ status: true, outcome: true }) }),
  output: goalSchema,
});

export const changeGoal = defineRequest({
  service,
  name: 'change-goal',
  effect: 'write',
  input: z.object({
    writer: writerSchema,
    id: z.number(),
    changes: fieldsSchema.partial(),
    revision: z.number().optional().describe('Fails with `busy` if the goal has changed since it had this one'),
  }),
  output: goalSchema,
});

export const getGoal = defineRequest({
  service,
  name: 'get-goal',
  effect: 'read',
  input: z.object({ worldId: z.string(), ...readerField, id: z.number() }),
  output: goalSchema,
});

/** The tree, parents first, in the order that it would be worked in. */
export const listGoals = defineRequest({
  service,
  name: 'list-goals',
  effect: 'read',
  input: z.object({
    worldId: z.string(),
    ...readerField,
    finished: z.boolean(),
    offset: z.number(),
    limit: z.number().max(50),
  }),
  output: z.object({
    goals: z.array(z.object({ goal: goalSchema, depth: z.number() })),
    total: z.number(),
    path: z.array(goalSchema).describe('From a root down to the next goal. Empty when there is none.'),
  }),
});

/** The worlds that have an unfinished goal with a condition to check. */
export const listWatchedWorlds = defineRequest({
  service,
  name: 'list-watched-worlds',
  effect: 'read',
  input: z.object({}),
  output: z.object({ worldIds: z.array(z.string()) }),
});

/** The goals that are done as soon as their condition holds, by id, up to 50 at a time. */
export const listWatchedGoals = defineRequest({
  service,
  name: 'list-watched-goals',
  effect: 'read',
  input: z.object({ worldId: z.string(), after: z.number() }),
  output: z.object({ goals: z.array(goalSchema), next: z.number().nullable() }),
});
