import { startService } from '@lodewright/service';
import { Module } from '@nestjs/common';
import { Actor } from './acting/actor.ts';
import { Effects } from './acting/effects.ts';
import { Leases } from './acting/leases.ts';
import { Lookout } from './acting/lookout.ts';
import { Database } from './database.ts';
import { CommandsController } from './rounds/commands.controller.ts';
import { RoundsController } from './rounds/rounds.controller.ts';
import { RoundsService } from './rounds/rounds.service.ts';

@Module({
  controllers: [RoundsController, CommandsController],
  providers: [Database, RoundsService, Actor, Leases, Effects, Lookout],
})
class PromptVoteModule {}

startService({ name: 'prompt-vote', module: PromptVoteModule, schema: 'lodewright_vote' });
