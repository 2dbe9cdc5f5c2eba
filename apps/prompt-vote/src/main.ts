import { startService } from '@lodewright/service';
import { Module } from '@nestjs/common';
import { RoundsController } from './rounds/rounds.controller.ts';

@Module({ controllers: [RoundsController] })
class PromptVoteModule {}

startService({ name: 'prompt-vote', module: PromptVoteModule });
