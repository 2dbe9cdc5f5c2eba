import { Module } from '@nestjs/common';
import { DoorModule } from '../../door/door.module.ts';
import { RunsModule } from '../../runs/runs.module.ts';
import { ToolsModule } from '../../tools/tools.module.ts';
import { AskAgent } from './ask-agent.ts';
import { Firings } from './firings.ts';
import { RuleAuthors } from './rule-authors.ts';
import { RuleCommands } from './rule-commands.ts';
import { RuleRunner } from './rule-runner.ts';
import { RuleScheduler } from './rule-scheduler.ts';
import { RuleSwitch } from './rule-switch.ts';
import { RuleSync } from './rule-sync.ts';
import { RuleTools } from './rule-tools.ts';
import { RuleTrial } from './rule-trial.ts';
import { TriggerChecks } from './trigger-checks.ts';

const exported = [RuleAuthors, RuleCommands];

@Module({
  imports: [DoorModule, RunsModule, ToolsModule],
  providers: [
    ...exported,
    AskAgent,
    Firings,
    RuleRunner,
    RuleScheduler,
    RuleSwitch,
    RuleSync,
    RuleTools,
    RuleTrial,
    TriggerChecks,
  ],
  exports: exported,
})
export class RulesModule {}
