import { Module } from '@nestjs/common';
import { BotsModule } from '../bots/bots.module.ts';
import { GameModule } from '../game/game.module.ts';
import { ServerModule } from '../server/server.module.ts';
import { OperatorButtons } from './approvals/operator-buttons.ts';
import { BallotBox } from './ballot/ballot-box.ts';
import { BotCommands } from './commands/bot-commands.ts';
import { CommandDispatcher } from './commands/command-dispatcher.ts';
import { CommandListener } from './commands/command-listener.ts';
import { Confirmations } from './commands/confirmations.ts';
import { ShareCommand } from './commands/share-command.ts';
import { BotChat } from './companion/bot-chat.ts';
import { ChatListener } from './companion/chat-listener.ts';
import { ReadinessCheck } from './companion/readiness.ts';
import { StopHandler } from './companion/stop-handler.ts';

@Module({
  imports: [ServerModule, GameModule, BotsModule],
  providers: [
    BallotBox,
    BotChat,
    BotCommands,
    ChatListener,
    CommandDispatcher,
    CommandListener,
    Confirmations,
    OperatorButtons,
    ReadinessCheck,
    ShareCommand,
    StopHandler,
  ],
})
export class InGameModule {}
