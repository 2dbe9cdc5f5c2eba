import { startService } from '@lodewright/service';
import { Module } from '@nestjs/common';
import { Database } from './database.ts';
import { Goals } from './goals/goals.ts';
import { WatchedGoals } from './goals/watched-goals.ts';
import { HistoryQueries } from './history/queries.ts';
import { HistoryRecorder } from './history/recorder.ts';
import { Areas } from './map/areas.ts';
import { Chunks } from './map/chunks.ts';
import { Landmarks } from './map/landmarks.ts';
import { SeenLand } from './map/seen-land.ts';
import { Tiles } from './map/tiles.ts';
import { Browsing } from './memories/browsing.ts';
import { Memories } from './memories/memories.ts';
import { Pruning } from './memories/pruning.ts';
import { RunRecords } from './memories/run-records.ts';
import { Search } from './search/search.ts';

@Module({
  providers: [
    Database,
    Memories,
    Pruning,
    RunRecords,
    Search,
    Goals,
    WatchedGoals,
    Chunks,
    Landmarks,
    Areas,
    SeenLand,
    Tiles,
    Browsing,
    HistoryRecorder,
    HistoryQueries,
  ],
})
class MemoryModule {}

startService({ name: 'memory', module: MemoryModule, schema: 'lodewright_memory' });
