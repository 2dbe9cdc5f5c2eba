import { Bans } from '../folder/bans.ts';
import { Log } from '../folder/log.ts';
import { Operators } from '../folder/operators.ts';
import type { Properties } from '../folder/server-properties.ts';
import { Whitelist } from '../folder/whitelist.ts';
import { WorldFolder } from '../folder/world-folder.ts';
import type { Options } from '../options.ts';
import { savedLevel } from '../saved-world/saved-level.ts';
import type { SavedWorld } from '../saved-world/saved-world.ts';
import { plainText, type Text } from '../text/text.ts';
import { GAME_RULES, type GameRule } from './game-rules.ts';
import { type Level, newLevel } from './level.ts';
import type { Version } from './version.ts';

/** The server's settings, files and rules. It knows of no block, entity or player. */
export class Environment {
  readonly log: Log;
  readonly operators: Operators;
  readonly whitelist: Whitelist;
  readonly bans: Bans;
  readonly folder: WorldFolder;
  readonly level: Level;

  constructor(
    readonly options: Options,
    readonly properties: Properties,
    readonly version: Version,
    world?: SavedWorld,
  ) {
    this.log = new Log(options.directory);
    this.operators = new Operators(options);
    this.whitelist = new Whitelist(options.directory);
    this.bans = new Bans(options.directory);
    this.folder = new WorldFolder(options, version, world);
    this.level = { ...newLevel(), ...savedLevel(world?.level), ...this.folder.read<Level>('level') };
  }

  rule(name: GameRule): boolean | number {
    return this.level.rules.get(name) ?? GAME_RULES[name][0];
  }

  plain(text: Text): string {
    return plainText(text, this.version);
  }
}
