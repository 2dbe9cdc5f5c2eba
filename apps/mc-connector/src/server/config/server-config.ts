import type { ServerSettings } from '@lodewright/config';
import { Identity, log, SettingsStore } from '@lodewright/service';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { isDeepStrictEqual } from 'node:util';
import { readServerProperties, type ServerProperties } from '../folder/server-properties.ts';
import { LanListener } from './lan/lan-listener.ts';
import type { Address } from './lan/lan-worlds.ts';
import { gameAddress } from './game-address.ts';
import { ping, type PingResult } from './ping.ts';

/** The one server that this connector is for: its settings, and what its folder says. */
@Injectable()
export class ServerConfig implements OnModuleDestroy {
  readonly serverId: string;
  settings: ServerSettings;
  private readonly listeners: ((previous: ServerSettings) => void)[] = [];
  private readonly openListeners: (() => void)[] = [];
  private lan?: LanListener;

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
    this.listenToLan();
    this.onChange(
      ({ host, lan }) => [host, lan],
      () => this.listenToLan(),
    );
  }

  onModuleDestroy(): void {
    this.lan?.close();
  }

  /** With no RCON, all that is known of the game is what the bots are sent. */
  get isBotAlone(): boolean {
    return !this.settings.rcon.enabled;
  }

  /** Called when a world has been opened to LAN, perhaps on a new port. */
  onLanOpen(listener: () => void): void {
    this.openListeners.push(listener);
  }

  /** Where players join, or why no LAN world is open. */
  gameAddress(folder: ServerProperties | undefined): Address | { absence: string } {
    return this.lan ? (this.lan.world ?? { absence: this.lan.absence }) : gameAddress(this.settings, folder);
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
    const address = this.gameAddress(await this.properties());
    return 'absence' in address ? { reachable: false } : ping(address.host, address.port);
  }

  private listenToLan(): void {
    this.lan?.close();
    this.lan = this.settings.lan.enabled ? new LanListener(this.settings) : undefined;
    this.lan?.on('open', () => this.openListeners.forEach((listener) => listener()));
    this.lan?.on('stranger', (address) =>
      log.info(`A world is open to LAN on another machine. To join it, start with --join ${address}:lan.`),
    );
  }
}
