import { Approvals } from './approvals.ts';
import { CodeRunApprovals } from './code-runs.ts';
import { Holds } from './holds.ts';
import { ApprovalRules } from './rules.ts';

export const approvals = [Approvals, ApprovalRules, Holds, CodeRunApprovals];
