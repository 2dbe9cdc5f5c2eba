import { jobChanged } from '@lodewright/contracts';
import { type Bus, inBackground } from '@lodewright/service';
import { findTool } from '@lodewright/tools';
import type { CallToolRequest, ServerNotification } from '@modelcontextprotocol/sdk/types.js';

/** Whether a message is a call of a job tool that asks for progress. Only those are answered with a stream. */
export function wantsProgress(message: unknown): boolean {
  const { method, params } = (message ?? {}) as Partial<CallToolRequest>;
  return (
    method === 'tools/call' && params?._meta?.progressToken !== undefined && findTool(params.name)?.toolset === 'jobs'
  );
}

/** Sends on the progress of the job that a call starts or waits for, until the returned function is called. */
export function relayProgress(
  bus: Bus,
  serverId: string,
  sessionId: string,
  { name, arguments: input, _meta }: CallToolRequest['params'],
  send: (notification: ServerNotification) => Promise<void>,
): () => void {
  let sent = -1;
  return bus.listen(jobChanged, serverId, ({ id, context, progress: { step, done, total } }) => {
    if (name === 'job_status' ? (input?.id ?? id) !== id : context !== sessionId) return;
    // MCP wants each figure above the last, and a job's can stand still or fall when it plans again.
    sent = Math.max(done, Math.round(sent * 1000 + 1) / 1000);
    const params = {
      progressToken: _meta?.progressToken ?? '',
      progress: sent,
      total: total === null ? undefined : Math.max(total, sent),
      message: step,
    };
    inBackground('send progress', send({ method: 'notifications/progress', params }));
  });
}
