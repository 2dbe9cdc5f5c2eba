import type { ServerSettings } from '@lodewright/config';
import { Identity, log, SettingsStore } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { isDeepStrictEqual } from 'node:util';
import { readServerProperties, type ServerProperties } from '../folder/server-properties.ts';
import { gameAddress } from './game-address.ts';
import { ping, type PingResult } from './ping.ts';

/** The one server that this connector is for: its settings, and what its folder says. */
@Injectable()
export class ServerConfig {
  readonly serverId: string;
  settings: ServerSettings;
  private readonly listeners: ((previous: ServerSettings) => void)[] = [];

  constructor(identity: Identity, store: SettingsStore) {
    this.serverId = identity.serverId ?? '';
    const settings = store.current.servers[this.serverId];
    if (!settings) throw new Error(`The settings have no server "${this.serverId}"`);
    this.settings = settings;

    store.onChange(({ servers }) => {
      const [previous, next] = [this.settings, servers[this.serverId]];
      if (!next) return log.warn('This server is no longer in the settings. Its old ones hold until the next stop.');
      this.settings = next;
      for (const listener of this.listeners) listener(previous);
    });
  }

  /** Calls `listener` after a reload that changed any of what `select` picks. */
  onChange(select: (settings: ServerSettings) => unknown, listener: () => void): void {
    this.listeners.push((previous) => {
      if (!isDeepStrictEqual(select(previous), select(this.settings))) listener();
    });
  }

  /** `server.properties` as it is now; undefined with no folder. Throws a FolderError. */
  async properties(): Promise<ServerProperties | undefined> {
    const { directory } = this.settings;
    return directory === undefined ? undefined : readServerProperties(directory);
  }

  async ping(): Promise<PingResult> {
    const { host, port } = gameAddress(this.settings, await this.properties());
    return ping(host, port);
  }
}
