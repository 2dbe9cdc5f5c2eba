import { type MemoryContent, plainWording, type Principal } from '@lodewright/contracts';
import type { Caller, JobView } from '@lodewright/tools';

/** Whose a job is. */
export interface Starter {
  /** The context's id, or for REST and chat the principal's. */
  owner: string;
  /** The run or MCP session whose end cancels the job. */
  context: string | null;
  principal: Principal;
}

export interface JobRecord extends Omit<JobView, 'seconds'>, Starter {
  startedAt: number;
  endedAt?: number;
}

export function starterOf({ contextId, contextKind, principal }: Caller): Starter {
  return contextKind === 'rest'
    ? { owner: principal.id, context: null, principal }
    : { owner: contextId, context: contextId, principal };
}

export function viewOf({
  id,
  kind,
  status,
  progress,
  result,
  error,
  startedAt,
  endedAt = Date.now(),
}: JobRecord): JobView {
  return { id, kind, status, progress, seconds: Math.round((endedAt - startedAt) / 100) / 10, result, error };
}

/** `collect_blocks is running: collecting oak_log, 3 of 20` */
export function jobLine({ kind, status, progress: { step, done, total }, result, error }: JobView): string {
  if (status === 'running') return `${kind} is running: ${step}${total === null ? '' : `, ${done} of ${total}`}.`;
  return `${kind} ${{ done: 'is done', failed: 'failed', cancelled: 'was cancelled' }[status]}. ${error?.message ?? result?.summary ?? ''}`.trim();
}

export function memoryOf(job: JobView): MemoryContent {
  const { kind, status, result } = job;
  const gained = result?.gained.map(({ id, count }) => `${count} ${id.replace('minecraft:', '')}`) ?? [];
  return {
    kind: 'event',
    title: `Job ${kind} ${status}`,
    body: `${job.error?.message ?? result?.summary ?? ''}${gained.length > 0 ? ` Gained ${gained.join(', ')}.` : ''}`,
    tags: ['job', kind],
    importance: 2,
    place: result ? { ...result.position, dimension: plainWording(result.position.dimension) } : null,
  };
}
