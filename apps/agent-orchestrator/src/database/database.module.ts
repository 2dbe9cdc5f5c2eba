import { Global, Module } from '@nestjs/common';
import { Database } from './database.ts';
import { Retention } from './retention.ts';

@Global()
@Module({ providers: [Database, Retention], exports: [Database] })
export class DatabaseModule {}
