import { Module } from '@nestjs/common';
import { ServerModule } from '../server/server.module.ts';
import { BossBars } from './boss-bars/boss-bars.ts';
import { ChatTools } from './chat/chat-tools.ts';
import { Chat } from './chat/chat.ts';
import { OperatorNotices } from './chat/operator-notices.ts';
import { TypedChat } from './chat/typed-chat.ts';
import { BotClients } from './clients/bot-clients.ts';
import { BotViews } from './clients/bot-views.ts';
import { BlockTable } from './data/block-table.ts';
import { GameData } from './data/game-data.ts';
import { WorldFolders } from './data/world-folders.ts';
import { EntityData } from './entities/entity-data.ts';
import { EntityTypes } from './entities/entity-types.ts';
import { GameEvents } from './events/game-events.ts';
import { GamePoll } from './events/game-poll.ts';
import { PlayerWatch } from './events/player-watch.ts';
import { Accounts } from './players/accounts.ts';
import { Operators } from './players/operators.ts';
import { PlayerTools } from './players/player-tools.ts';
import { Players } from './players/players.ts';
import { Positions } from './players/positions.ts';
import { EntityTools } from './queries/entity-tools.ts';
import { Inspector } from './queries/inspector.ts';
import { ServerStatus } from './queries/server-status.ts';
import { Recipes } from './recipes/recipes.ts';
import { Registries } from './registries/registries.ts';
import { RegistryTools } from './registries/registry-tools.ts';
import { ServerBlocks } from './registries/server-blocks.ts';
import { Areas } from './world/areas.ts';
import { WorldId } from './world/world-id.ts';
import { WorldMemory } from './world/world-memory.ts';

const exported = [
  Accounts,
  Areas,
  BlockTable,
  BossBars,
  BotClients,
  BotViews,
  Chat,
  EntityData,
  EntityTools,
  GameData,
  GameEvents,
  GamePoll,
  Inspector,
  OperatorNotices,
  Operators,
  PlayerTools,
  Players,
  PlayerWatch,
  Recipes,
  Registries,
  ServerBlocks,
  TypedChat,
  WorldFolders,
  WorldMemory,
];

@Module({
  imports: [ServerModule],
  providers: [...exported, ChatTools, EntityTypes, Positions, RegistryTools, ServerStatus, WorldId],
  exports: exported,
})
export class GameModule {}
