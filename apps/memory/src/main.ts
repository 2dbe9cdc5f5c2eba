import { startService } from '@lodewright/service';
import { Module } from '@nestjs/common';
import { Database } from './database.ts';
import { Goals } from './goals/goals.ts';
import { Memories } from './memories/memories.ts';
import { Pruning } from './memories/pruning.ts';
import { Search } from './search/search.ts';

@Module({ providers: [Database, Memories, Pruning, Search, Goals] })
class MemoryModule {}

startService({ name: 'memory', module: MemoryModule, schema: 'lodewright_memory' });
