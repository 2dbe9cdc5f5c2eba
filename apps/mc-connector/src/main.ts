import { startService } from '@lodewright/service';
import { Module } from '@nestjs/common';
import { OperatorButtons } from './in-game/approvals/operator-buttons.ts';
import { Attachment } from './server/config/server-config.ts';
import { GameVersion } from './server/version/game-version.ts';
import { BallotBox } from './in-game/ballot/ballot-box.ts';
import { Areas } from './game/world/areas.ts';
import { Claims } from './bots/tools/claims.ts';
import { Containers } from './bots/map/containers.ts';
import { BodyState } from './bots/tools/body-state.ts';
import { BodyTools } from './bots/tools/body-tools.ts';
import { BotEvents } from './bots/registry/bot-events.ts';
import { BodyRules } from './bots/jobs/rule-sync.ts';
import { BossBars } from './game/boss-bars/boss-bars.ts';
import { Bot } from './bots/connection/bot-connection.ts';
import { ChatTools } from './game/chat/chat-tools.ts';
import { Chat } from './game/chat/chat.ts';
import { OperatorNotices } from './game/chat/operator-notices.ts';
import { companion } from './in-game/in-game.module.ts';
import { ConsoleTools } from './operator/console/console-tools.ts';
import { edits } from './operator/operator.module.ts';
import { EntityData } from './game/entities/entity-data.ts';
import { EntityTools } from './game/queries/entity-tools.ts';
import { EntityTypes } from './game/entities/entity-types.ts';
import { ConsoleFeedback } from './operator/feedback/console-feedback.ts';
import { CustomNames } from './operator/feedback/custom-names.ts';
import { GameData } from './game/data/game-data.ts';
import { CommandGate } from './operator/gate/command-gate.ts';
import { CallWeigher } from './operator/harm/harm-assessor.ts';
import { JobTools } from './bots/tools/job-tools.ts';
import { Jobs } from './bots/jobs/job-manager.ts';
import { KeptItems } from './operator/kept-items/kept-items.ts';
import { SpareCopies } from './operator/kept-items/spare-copies.ts';
import { ErrorCatcher } from './server/log/error-catcher.ts';
import { ServerLog } from './server/log/server-log.ts';
import { Atlas } from './bots/map/world-map.ts';
import { MapTools } from './bots/tools/map-tools.ts';
import { Whereabouts } from './bots/tools/positions.ts';
import { BotCommands } from './in-game/commands/bot-commands.ts';
import { Confirmations } from './in-game/commands/confirmations.ts';
import { Dispatch } from './in-game/commands/command-dispatcher.ts';
import { Hearing } from './in-game/commands/command-listener.ts';
import { Sharing } from './in-game/commands/share-command.ts';
import { Operators } from './game/players/operators.ts';
import { PlayerTools } from './game/players/player-tools.ts';
import { Players } from './game/players/players.ts';
import { Rcon } from './server/rcon/rcon.ts';
import { CraftingTools } from './bots/tools/crafting-tools.ts';
import { Recipes } from './game/recipes/recipes.ts';
import { Registries } from './game/registries/registries.ts';
import { RegistryTools } from './game/registries/registry-tools.ts';
import { BlockChecks } from './bots/selftest/block-checks.ts';
import { BotChecks } from './bots/selftest/bot-checks.ts';
import { Selftest } from './bots/selftest/selftest.ts';
import { ServerStatus } from './game/queries/server-status.ts';
import { Inspection } from './game/queries/inspector.ts';
import { WorldId } from './game/world/world-id.ts';

const links = [Attachment, Rcon, ServerLog, ErrorCatcher, Bot];
const game = [GameVersion, GameData, Registries, Players, Operators, EntityData, EntityTypes, WorldId, Chat, BossBars];
const playerCommands = [Hearing, Dispatch, Confirmations, OperatorButtons];
const body = [
  Areas,
  Claims,
  Containers,
  Sharing,
  BodyRules,
  BodyState,
  BodyTools,
  BotEvents,
  BotCommands,
  Jobs,
  JobTools,
  Atlas,
  MapTools,
  Whereabouts,
  Recipes,
  CraftingTools,
];
const vote = [BallotBox, OperatorNotices, CallWeigher];
const tools = [
  ServerStatus,
  PlayerTools,
  EntityTools,
  RegistryTools,
  ChatTools,
  ConsoleTools,
  CommandGate,
  ConsoleFeedback,
  CustomNames,
  Inspection,
  KeptItems,
  Selftest,
  BlockChecks,
  BotChecks,
  SpareCopies,
];

@Module({ providers: [...links, ...game, ...playerCommands, ...vote, ...body, ...companion, ...tools, ...edits] })
class ConnectorModule {}

startService({ name: 'mc-connector', module: ConnectorModule });
