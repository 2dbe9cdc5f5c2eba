import { startService } from '@lodewright/service';
import { Module } from '@nestjs/common';
import { AgentsModule } from './agents/agents.module.ts';
import { DatabaseModule } from './database/database.module.ts';

@Module({ imports: [DatabaseModule, AgentsModule] })
class OrchestratorModule {}

startService({ name: 'agent-orchestrator', module: OrchestratorModule, schema: 'lodewright_orchestrator' });
