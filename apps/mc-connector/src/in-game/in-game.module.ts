import { Module } from '@nestjs/common';
import { BotsModule } from '../bots/bots.module.ts';
import { GameModule } from '../game/game.module.ts';
import { OperatorModule } from '../operator/operator.module.ts';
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
import { FollowUps } from './follow-ups/follow-ups.ts';
import { ProgressBars } from './progress/progress-bars.ts';

@Module({
  imports: [ServerModule, GameModule, OperatorModule, BotsModule],
  providers: [
    BallotBox,
    BotChat,
    BotCommands,
    ChatListener,
    CommandDispatcher,
    CommandListener,
    Confirmations,
    FollowUps,
    OperatorButtons,
    ProgressBars,
    ReadinessCheck,
    ShareCommand,
    StopHandler,
  ],
})
export class InGameModule {}
