import { toFailure } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import type { Run } from '../../generated/client.ts';
import { Audit, type AuditedCall } from '../audit/audit.ts';
import type { Context } from '../contexts/contexts.ts';
import { ApprovalWaiter, requireApproved } from './approval-waiter.ts';
import { ApprovalRules } from './rules.ts';

@Injectable()
export class CodeRunApprovals {
  constructor(
    private readonly rules: ApprovalRules,
    private readonly waiter: ApprovalWaiter,
    private readonly audit: Audit,
  ) {}

  /** Returns once the run may start. The answer is audited as a held call's is. */
  async require(context: Context, { directory, prompt }: Run, signal: AbortSignal): Promise<void> {
    const input = { directory, prompt };
    const request = this.rules.ofCodeRun(context.principal, input);
    if (!request) return;
    const call: AuditedCall = { context, tool: request.tool, input, startedAt: performance.now() };
    try {
      requireApproved((call.approval = await this.waiter.hold(context, request, { signal })));
    } catch (error) {
      await this.audit.end(call, undefined, toFailure(error).toJSON());
      signal.throwIfAborted();
      throw error;
    }
    await this.audit.end(call, undefined, undefined);
  }
}
