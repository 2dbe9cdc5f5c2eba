import {
  nearestDataVersion,
  parsePackJson,
  readGameData,
  readPacks,
  type Selection,
  type ServerPacks,
} from '@lodewright/game-data';
import { log } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { ServerConfig } from '../../server/config/server-config.ts';
import { Rcon } from '../../server/rcon/rcon.ts';
import { GameVersion } from '../../server/version/game-version.ts';

const LANGUAGE_FILE = 'assets/minecraft/lang/en_us.json';
const languageFile = z.record(z.string(), z.string());

/** The game's data for this server: from its own files where we have its folder, else from minecraft-data. */
@Injectable()
export class GameData {
  private generation = 0;

  /** The game's English wording, by translation key. */
  readonly language = this.cached(async (): Promise<ReadonlyMap<string, string>> => {
    const { packs } = await this.packs({ read: (path) => path === LANGUAGE_FILE });
    const own = parsePackJson(packs.find(({ kind }) => kind === 'server')?.files.get(LANGUAGE_FILE), languageFile);
    const wording = own ?? readGameData<Record<string, string>>(await this.dataVersion(), 'language');
    return new Map(Object.entries(wording ?? {}));
  });

  constructor(
    private readonly config: ServerConfig,
    private readonly version: GameVersion,
    rcon: Rcon,
  ) {
    rcon.onConnect(() => this.generation++);
    version.onChange(() => this.generation++);
    config.onChange(
      ({ directory, version, port }) => [directory, version, port],
      () => this.generation++,
    );
  }

  /** Wraps a costly load. It runs at first use, and again after the server may have changed or `maxAgeMs` passed. */
  cached<Value>(load: () => Promise<Value>, maxAgeMs = Infinity): () => Promise<Value> {
    let last: { value: Promise<Value>; generation: number; at: number } | undefined;
    return () => {
      if (last?.generation !== this.generation || performance.now() - last.at > maxAgeMs) {
        last = { value: load(), generation: this.generation, at: performance.now() };
        last.value.catch(() => (last = undefined));
      }
      return last.value;
    };
  }

  /** The version of minecraft-data that fits the server best. */
  async dataVersion(): Promise<string> {
    return nearestDataVersion(await this.version.get());
  }

  /** Reads the selected files afresh. With no folder there are no packs. */
  async packs(selection: Selection): Promise<ServerPacks> {
    const { directory } = this.config.settings;
    if (directory === undefined) return { packs: [], warnings: [] };
    const levelName = (await this.config.properties().catch(() => undefined))?.levelName ?? 'world';
    const found = await readPacks({ directory, levelName, version: await this.version.get() }, selection);
    for (const warning of found.warnings.slice(0, 20)) log.warn(warning);
    return found;
  }
}
