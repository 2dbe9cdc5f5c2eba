import {
  type Approval,
  approvalQuerySchema,
  decideApproval,
  listApprovals,
  type Page,
  PLATFORM,
} from '@lodewright/contracts';
import { Bus } from '@lodewright/service';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint, TheCall } from '../http/endpoint.ts';

const deciding = { role: 'operator', returns: decideApproval.output } as const;

@Controller()
export class ApprovalsController {
  constructor(private readonly bus: Bus) {}

  @Endpoint('GET /v1/approvals', {
    role: 'viewer',
    summary: 'List the calls that wait, or waited, for a yes, newest first',
    query: approvalQuerySchema,
    returns: listApprovals.output,
  })
  listApprovals(
    @TheCall() { bearer: { principal, servers }, query }: Call<never, typeof approvalQuerySchema>,
  ): Promise<Page<Approval>> {
    return this.bus.request(listApprovals, PLATFORM, { ...query, principal, servers });
  }

  @Endpoint('POST /v1/approvals/{id}/approve', { ...deciding, summary: 'Let a held call run, once' })
  approveCall(@TheCall() { bearer: { principal, servers }, id }: Call): Promise<Approval> {
    return this.bus.request(decideApproval, PLATFORM, { principal, servers, id, approved: true });
  }

  @Endpoint('POST /v1/approvals/{id}/deny', { ...deciding, summary: 'Refuse a held call' })
  denyCall(@TheCall() { bearer: { principal, servers }, id }: Call): Promise<Approval> {
    return this.bus.request(decideApproval, PLATFORM, { principal, servers, id, approved: false });
  }
}
