import { Module } from '@nestjs/common';
import { AdminRule } from './approvals/admin-rule.ts';
import { ApprovalWaiter } from './approvals/approval-waiter.ts';
import { Approvals } from './approvals/approvals.ts';
import { CodeRunApprovals } from './approvals/code-runs.ts';
import { ForceRule } from './approvals/force-rule.ts';
import { ApprovalRules } from './approvals/rules.ts';
import { Taint } from './approvals/taint.ts';
import { WinnerPowers } from './approvals/winner-powers.ts';
import { Audit } from './audit/audit.ts';
import { Contexts } from './contexts/contexts.ts';
import { SavedDesigns } from './designs/saved-designs.ts';
import { DoorController } from './door.controller.ts';
import { Door } from './door.ts';
import { HiddenTexts } from './hidden-text/hidden-texts.ts';
import { TagArguments } from './hidden-text/tag-arguments.ts';
import { SchematicUploads } from './workspace/schematic-uploads.ts';
import { Workspace } from './workspace/workspace.ts';

const exported = [Door, Contexts, HiddenTexts, Audit, CodeRunApprovals, Workspace, SchematicUploads, SavedDesigns];

@Module({
  controllers: [DoorController],
  providers: [
    ...exported,
    TagArguments,
    AdminRule,
    Approvals,
    ApprovalRules,
    ApprovalWaiter,
    ForceRule,
    WinnerPowers,
    Taint,
  ],
  exports: exported,
})
export class DoorModule {}
