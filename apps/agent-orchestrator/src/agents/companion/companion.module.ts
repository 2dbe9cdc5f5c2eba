import { Module } from '@nestjs/common';
import { DoorModule } from '../../door/door.module.ts';
import { ModelsModule } from '../../models/models.module.ts';
import { RunsModule } from '../../runs/runs.module.ts';
import { ToolsModule } from '../../tools/tools.module.ts';
import { ChatBrain } from './chat/chat-brain.ts';
import { ChatListener } from './chat/chat-listener.ts';
import { BotControls } from './game/bot-controls.ts';
import { GameBrain } from './game/game-brain.ts';
import { OrderScheduler } from './game/order-scheduler.ts';
import { ChatSender } from './orders/chat-sender.ts';
import { OrderGoals } from './orders/order-goals.ts';
import { OrderQueue } from './orders/order-queue.ts';

@Module({
  imports: [RunsModule, ToolsModule, DoorModule, ModelsModule],
  controllers: [BotControls],
  providers: [ChatListener, ChatBrain, GameBrain, OrderScheduler, OrderQueue, OrderGoals, ChatSender],
})
export class CompanionModule {}
