import { startService } from '@lodewright/service';
import { Module } from '@nestjs/common';
import { Database } from './database.ts';
import { NamedMemories } from './named/named-memories.ts';

@Module({ providers: [Database, NamedMemories] })
class MemoryModule {}

startService({ name: 'memory', module: MemoryModule, schema: 'lodewright_memory' });
