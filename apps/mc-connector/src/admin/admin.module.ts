import { Module } from '@nestjs/common';
import { GameModule } from '../game/game.module.ts';
import { OperatorModule } from '../operator/operator.module.ts';
import { ServerModule } from '../server/server.module.ts';
import { AreaRestorer } from './griefing/area-restorer.ts';
import { Comparer } from './griefing/comparer.ts';
import { Trails } from './griefing/trails.ts';
import { WorldChanges } from './griefing/world-changes.ts';
import { Health } from './health/health.ts';
import { LiveEntities } from './health/live-entities.ts';
import { Deeds } from './history/deeds.ts';
import { HistoryTools } from './history/history-tools.ts';
import { LogImport } from './history/log-import.ts';
import { Visits } from './history/visits.ts';
import { LandSources } from './map/land-sources.ts';
import { Terrain } from './map/terrain.ts';
import { ItemSearch } from './players/item-search.ts';
import { Moderation } from './players/moderation.ts';
import { PlayerRecords } from './players/player-records.ts';
import { Rankings } from './players/rankings.ts';
import { SnapshotLibrary } from './snapshots/snapshot-library.ts';
import { SnapshotTaker } from './snapshots/snapshot-taker.ts';
import { SnapshotTimer } from './snapshots/snapshot-timer.ts';
import { SnapshotTools } from './snapshots/snapshot-tools.ts';
import { SavedWorld } from './world/saved-world.ts';
import { SavingPause } from './world/saving-pause.ts';

@Module({
  imports: [ServerModule, GameModule, OperatorModule],
  providers: [
    ...[AreaRestorer, Comparer, Trails, WorldChanges],
    ...[Health, LiveEntities],
    ...[Deeds, HistoryTools, LogImport, Visits],
    ...[LandSources, Terrain],
    ...[ItemSearch, Moderation, PlayerRecords, Rankings],
    ...[SnapshotLibrary, SnapshotTaker, SnapshotTimer, SnapshotTools],
    ...[SavedWorld, SavingPause],
  ],
})
export class AdminModule {}
