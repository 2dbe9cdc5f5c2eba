import type { CommandTree } from '../dispatcher/command-tree.ts';
import { restoreEntity, type SavedEntity, savedEntity } from '../entities/entity-data.ts';
import type { Entity } from '../entities/entity.ts';
import { Log } from '../folder/log.ts';
import { Operators } from '../folder/operators.ts';
import type { Properties } from '../folder/server-properties.ts';
import { Whitelist } from '../folder/whitelist.ts';
import { WorldFolder } from '../folder/world-folder.ts';
import { survivalTerrain } from '../generation/survival-terrain.ts';
import type { Options } from '../options.ts';
import { savePlayer } from '../players/player-data.ts';
import type { Player } from '../players/player.ts';
import { ChunkImport } from '../saved-world/chunk-import.ts';
import { EntityImport } from '../saved-world/entity-import.ts';
import { savedLevel } from '../saved-world/saved-level.ts';
import { savedOverworld, savedTerrain } from '../saved-world/saved-terrain.ts';
import type { SavedWorld } from '../saved-world/saved-world.ts';
import { plainText, type Text } from '../text/text.ts';
import { Dimension } from '../world/dimension.ts';
import { chunkOf, type Position } from '../world/position.ts';
import { flatTerrain } from '../world/terrain.ts';
import { GAME_RULES, type GameRule } from './game-rules.ts';
import { type Level, newLevel } from './level.ts';
import { Pause } from './pausing.ts';
import type { Version } from './version.ts';

/** The state of the running server. Everything that reads or changes it is synchronous, like the game's one thread. */
export class Game {
  readonly log: Log;
  readonly operators: Operators;
  readonly whitelist: Whitelist;
  readonly folder: WorldFolder;
  readonly level: Level;
  readonly overworld: Dimension;
  readonly dimensions: Map<string, Dimension>;
  readonly spawn: Position;
  /** In the order in which they joined. */
  readonly players: Player[] = [];
  /** Players included. */
  readonly entities = new Set<Entity>();
  /** The keys of the chunks whose wild animals are in the world. */
  readonly herds = new Set<string>();
  /** Only on a world that the game saved. */
  readonly entityImport: EntityImport | undefined;
  readonly pause = new Pause(this);
  /** False after `save-off`. */
  autosaves = true;
  /** Resolves when the `stop` command has been run. */
  readonly halted: Promise<void>;
  halt!: () => void;

  constructor(
    readonly options: Options,
    readonly properties: Properties,
    readonly version: Version,
    readonly commands: CommandTree,
    world?: SavedWorld,
  ) {
    this.halted = new Promise((resolve) => (this.halt = resolve));
    this.log = new Log(options.directory);
    this.operators = new Operators(options);
    this.whitelist = new Whitelist(options.directory);
    this.folder = new WorldFolder(options, version, world);
    this.level = { ...newLevel(), ...savedLevel(world?.level), ...this.folder.read<Level>('level') };

    const chunks = new ChunkImport(version, this.log);
    const terrain = world
      ? savedOverworld(this, world, chunks)
      : options.world === 'flat'
        ? flatTerrain(version, { minY: -64, height: 384, biome: 'plains' }, ['bedrock', 'dirt', 'dirt', 'grass_block'])
        : survivalTerrain(version, options.seed);
    const floor = (id: string, biome: string, block: string): Dimension => {
      const flat = flatTerrain(version, { minY: 0, height: 256, biome }, ['bedrock', block, block, block]);
      return new Dimension(this, id, world ? savedTerrain(world, chunks, id, flat) : flat);
    };
    this.overworld = new Dimension(this, 'minecraft:overworld', terrain);
    const others = [
      floor('minecraft:the_nether', 'nether_wastes', 'netherrack'),
      floor('minecraft:the_end', 'the_end', 'end_stone'),
    ];
    this.dimensions = new Map([this.overworld, ...others].map((dimension) => [dimension.id, dimension]));
    this.spawn = terrain.spawn;
    for (const saved of this.folder.read<SavedEntity[]>('entities') ?? []) restoreEntity(this, saved);
    this.entityImport = world && new EntityImport(this, world, chunks);
  }

  rule(name: GameRule): boolean | number {
    return this.level.rules.get(name) ?? GAME_RULES[name][0];
  }

  playerNamed(name: string): Player | undefined {
    return this.players.find((player) => player.username.toLowerCase() === name.toLowerCase());
  }

  /** The entities that commands can see. */
  loadedEntities(): Entity[] {
    this.entityImport?.catchUp();
    return [...this.entities].filter((entity) => entity.dimension.hasEntitiesLoaded(chunkOf(entity.position)));
  }

  plain(text: Text): string {
    return plainText(text, this.version);
  }

  /** A system message to every player, and to the log. */
  announce(text: Text): void {
    this.log.info(this.plain(text));
    for (const player of this.players) player.tell(text);
  }

  save(): void {
    this.folder.write('level', this.level);
    this.folder.write(
      'entities',
      [...this.entities].filter((entity) => entity.type !== 'player' && !entity.isWild).map(savedEntity),
    );
    this.entityImport?.save();
    for (const player of this.players) savePlayer(player);
    for (const dimension of this.dimensions.values()) dimension.save();
  }
}
