import { toFailure } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import type { Run } from '../../generated/client.ts';
import { Audit, type AuditedCall } from '../audit/audit.ts';
import type { Context } from '../contexts/contexts.ts';
import { Holds, requireApproved } from './approval-waiter.ts';
import { ApprovalRules } from './rules.ts';

@Injectable()
export class CodeRunApprovals {
  constructor(
    private readonly rules: ApprovalRules,
    private readonly holds: Holds,
    private readonly audit: Audit,
  ) {}

  /** Returns once the run may start. The answer is audited as a held call's is. */
  async require(context: Context, { directory, prompt }: Run, signal: AbortSignal): Promise<void> {
    const input = { directory, prompt };
    const need = this.rules.ofCodeRun(context.principal, input);
    if (!need) return;
    const call: AuditedCall = { context, tool: need.tool, input, startedAt: performance.now() };
    try {
      requireApproved((call.approval = await this.holds.hold(context, need, { signal })));
    } catch (error) {
      await this.audit.end(call, undefined, toFailure(error).toJSON());
      signal.throwIfAborted();
      throw error;
    }
    await this.audit.end(call, undefined, undefined);
  }
}
