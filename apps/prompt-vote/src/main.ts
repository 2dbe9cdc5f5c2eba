import { startService } from '@lodewright/service';
import { Module } from '@nestjs/common';
import { RoundRunner } from './runner/round-runner.ts';
import { Effects } from './runner/effects.ts';
import { Leases } from './runner/leases.ts';
import { Poller } from './runner/poller.ts';
import { Database } from './database.ts';
import { CommandsController } from './requests/commands.controller.ts';
import { RoundsController } from './requests/rounds.controller.ts';
import { RoundsService } from './rounds/rounds.service.ts';

@Module({
  controllers: [RoundsController, CommandsController],
  providers: [Database, RoundsService, RoundRunner, Leases, Effects, Poller],
})
class PromptVoteModule {}

startService({ name: 'prompt-vote', module: PromptVoteModule, schema: 'lodewright_vote' });
