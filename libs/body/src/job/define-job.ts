import type { ToolDefinition, ToolInput } from '@lodewright/tools';
import type { Task } from '../timing/task.ts';
import type { JobContext } from './job-context.ts';

/** The tool's input, once the connector has turned a player's name into a UUID and a memory into a position. */
type JobInput<Input> = Omit<Input, 'bot' | 'waitSeconds' | 'player' | 'memory'> &
  (Input extends { player: string } ? { playerUuid: string } : { playerUuid?: string });

/** It resolves with a sentence on what was done. After an interruption it is called again. */
type Attempt = (task: Task) => Promise<string>;

/** Checks its input at once, and keeps in its closure what must outlast an attempt. */
export type Job<Input> = (job: JobContext, input: Input) => Attempt;

/** The work behind a tool of the toolset `jobs`. */
export function defineJob<Tool extends ToolDefinition>(job: Job<JobInput<ToolInput<Tool>>>): typeof job {
  return job;
}
