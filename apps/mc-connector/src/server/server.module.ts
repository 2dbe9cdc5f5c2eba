import { Module } from '@nestjs/common';
import { ServerConfig } from './config/server-config.ts';
import { ErrorCatcher } from './log/error-catcher.ts';
import { ServerLog } from './log/server-log.ts';
import { Rcon } from './rcon/rcon.ts';
import { KeyValueStore } from './store/key-value-store.ts';
import { GameVersion } from './version/game-version.ts';

const exported = [GameVersion, KeyValueStore, Rcon, ServerConfig, ServerLog];

@Module({ providers: [...exported, ErrorCatcher], exports: exported })
export class ServerModule {}
