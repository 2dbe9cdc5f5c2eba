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
import { BotChoice } from './companion/bot-choice.ts';
import { ChatListener } from './companion/chat-listener.ts';
import { ReadinessCheck } from './companion/readiness.ts';
import { StopHandler } from './companion/stop-handler.ts';
import { TaskWatch } from './companion/task-watch.ts';
import { FollowUps } from './follow-ups/follow-ups.ts';
import { ProgressBars } from './progress/progress-bars.ts';
import { BoxWatch } from './rules/box-watch.ts';
import { Causes } from './rules/causes.ts';
import { ClaimChecks } from './rules/claim-checks.ts';
import { EventTriggers } from './rules/event-triggers.ts';
import { RuleButtons } from './rules/rule-buttons.ts';
import { RuleNotices } from './rules/rule-notices.ts';
import { RuleProperty } from './rules/rule-property.ts';
import { RuleScreens } from './rules/rule-screens.ts';
import { RuleWords } from './commands/rule-words.ts';
import { RulesController } from './rules.controller.ts';
import { ScoreWatch } from './rules/score-watch.ts';
import { WatchedRules } from './rules/watched-rules.ts';

@Module({
  imports: [ServerModule, GameModule, OperatorModule, BotsModule],
  controllers: [RulesController],
  providers: [
    BallotBox,
    BotChat,
    BotChoice,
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
    TaskWatch,
    ...[WatchedRules, Causes, ScoreWatch, BoxWatch, ClaimChecks, EventTriggers],
    ...[RuleButtons, RuleNotices, RuleProperty, RuleScreens, RuleWords],
  ],
})
export class InGameModule {}
