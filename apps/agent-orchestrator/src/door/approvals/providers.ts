import { ApprovalWaiter } from './approval-waiter.ts';
import { Approvals } from './approvals.ts';
import { CodeRunApprovals } from './code-runs.ts';
import { ForceRule } from './force-rule.ts';
import { ApprovalRules } from './rules.ts';
import { WinnerPowers } from './winner-powers.ts';

export const approvals = [ForceRule, Approvals, ApprovalRules, WinnerPowers, ApprovalWaiter, CodeRunApprovals];
