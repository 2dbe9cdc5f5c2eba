import { startService } from '@lodewright/service';
import { Module } from '@nestjs/common';
import { OperatorButtons } from './approvals/operator-buttons.ts';
import { Attachment } from './attachment/attachment.ts';
import { GameVersion } from './attachment/game-version.ts';
import { BallotBox } from './ballot/ballot-box.ts';
import { Areas } from './body-tools/areas.ts';
import { Claims } from './body-tools/claims.ts';
import { Containers } from './body-tools/containers.ts';
import { BodyState } from './body-tools/body-state.ts';
import { BodyTools } from './body-tools/body-tools.ts';
import { BotEvents } from './body-tools/bot-events.ts';
import { BodyRules } from './body-tools/body-rules.ts';
import { BossBars } from './boss-bars/boss-bars.ts';
import { Bot } from './bot/bot.ts';
import { ChatTools } from './chat/chat-tools.ts';
import { Chat } from './chat/chat.ts';
import { OperatorNotices } from './chat/operator-notices.ts';
import { companion } from './companion/providers.ts';
import { ConsoleTools } from './console/console-tools.ts';
import { edits } from './edits/providers.ts';
import { EntityData } from './entities/entity-data.ts';
import { EntityTools } from './entities/entity-tools.ts';
import { EntityTypes } from './entities/entity-types.ts';
import { ConsoleFeedback } from './feedback/console-feedback.ts';
import { CustomNames } from './feedback/custom-names.ts';
import { GameData } from './game-data/game-data.ts';
import { CommandGate } from './gate/command-gate.ts';
import { CallWeigher } from './harm/call-weigher.ts';
import { JobTools } from './jobs/job-tools.ts';
import { Jobs } from './jobs/jobs.ts';
import { KeptItems } from './kept-items/kept-items.ts';
import { SpareCopies } from './kept-items/spare-copies.ts';
import { ErrorCatcher } from './log/error-catcher.ts';
import { ServerLog } from './log/server-log.ts';
import { Atlas } from './map/atlas.ts';
import { MapTools } from './map/map-tools.ts';
import { Whereabouts } from './map/whereabouts.ts';
import { BotCommands } from './player-commands/bot-commands.ts';
import { Confirmations } from './player-commands/confirmations.ts';
import { Dispatch } from './player-commands/dispatch.ts';
import { Hearing } from './player-commands/hearing.ts';
import { Sharing } from './player-commands/sharing.ts';
import { Operators } from './players/operators.ts';
import { PlayerTools } from './players/player-tools.ts';
import { Players } from './players/players.ts';
import { Rcon } from './rcon/rcon.ts';
import { CraftingTools } from './recipes/crafting-tools.ts';
import { Recipes } from './recipes/recipes.ts';
import { Registries } from './registries/registries.ts';
import { RegistryTools } from './registries/registry-tools.ts';
import { BlockChecks } from './selftest/block-checks.ts';
import { BotChecks } from './selftest/bot-checks.ts';
import { Selftest } from './selftest/selftest.ts';
import { ServerStatus } from './status/server-status.ts';
import { Inspection } from './world/inspection.ts';
import { WorldId } from './world/world-id.ts';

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
