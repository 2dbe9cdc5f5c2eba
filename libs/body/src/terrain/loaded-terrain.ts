import type { Bot } from 'mineflayer';
import blockLoader from 'prismarine-block';
import { FACES, type Point } from '../geometry/point.ts';
import type { Task } from '../timing/task.ts';
import type { BlockTags } from './block-tags.ts';
import { type Cell, cellOf, type Terrain, UNKNOWN } from './cell.ts';
import { eachInSection, type Section } from './sections.ts';

const QUIET_MS = 400;

export interface Column {
  minY: number;
  sections: Section[];
  getBiome(inChunk: Point): number;
}

/** The chunks that the server has sent, read with no allocation: a path search looks at millions of blocks. */
export class LoadedTerrain implements Terrain {
  private readonly cells: (Cell | undefined)[];
  private readonly Block: ReturnType<typeof blockLoader>;
  private readonly recent: ({ x: number; z: number; column: Column | undefined } | undefined)[] = [];
  private lastLoadAt = performance.now();

  constructor(
    private readonly bot: Bot,
    private readonly tags: BlockTags,
  ) {
    this.Block = blockLoader(bot.registry);
    this.cells = Array.from({ length: (bot.registry.blocksArray.at(-1)?.maxStateId ?? 0) + 1 });
    tags.onChange(() => this.cells.fill(undefined));
    const forget = (): void => void this.recent.fill(undefined);
    bot.on('chunkColumnLoad', () => {
      this.lastLoadAt = performance.now();
      forget();
    });
    bot.on('chunkColumnUnload', forget);
    bot.on('respawn', forget);
  }

  /** Waits while chunks keep coming, as they do after a join or a teleport. True if there was a wait. */
  async settles(task: Task): Promise<boolean> {
    const isQuiet = (): boolean => performance.now() - this.lastLoadAt > QUIET_MS;
    return !isQuiet() && task.until(isQuiet, 5_000);
  }

  column(x: number, z: number): Column | undefined {
    const slot = (x & 7) * 8 + (z & 7);
    const cached = this.recent[slot];
    if (cached?.x === x && cached.z === z) return cached.column;
    const column = (this.bot.world.getColumn(x, z) ?? undefined) as unknown as Column | undefined;
    this.recent[slot] = { x, z, column };
    return column;
  }

  cell(x: number, y: number, z: number): Cell {
    const column = this.column(x >> 4, z >> 4);
    if (!column || y < column.minY) return UNKNOWN;
    const section = column.sections[(y - column.minY) >> 4];
    return this.ofState(section ? section.data.get(((y & 15) << 8) | ((z & 15) << 4) | (x & 15)) : 0);
  }

  at({ x, y, z }: Point): Cell {
    return this.cell(Math.floor(x), Math.floor(y), Math.floor(z));
  }

  ofState(state: number): Cell {
    const known = this.cells[state];
    if (known) return known;
    if (!this.bot.registry.blocksByStateId[state]) return UNKNOWN;
    const block = this.Block.fromStateId(state, 0);
    const tags = this.tags.of(block.type);
    return (this.cells[state] = cellOf(block.name, block.shapes, block.getProperties(), block.transparent, tags));
  }

  /** Visits each block of a chunk that passes the test. */
  eachInChunk(x: number, z: number, test: (cell: Cell) => boolean, visit: (at: Point) => void): void {
    const column = this.column(x, z);
    column?.sections.forEach((section, number) =>
      eachInSection(
        section,
        (state) => test(this.ofState(state)),
        (index) =>
          visit({
            x: x * 16 + (index & 15),
            y: column.minY + number * 16 + (index >> 8),
            z: z * 16 + ((index >> 4) & 15),
          }),
      ),
    );
  }

  /** The height of a column's highest block that passes the test. */
  highest(x: number, z: number, test: (cell: Cell) => boolean): number | undefined {
    const column = this.column(x >> 4, z >> 4);
    if (!column) return undefined;
    const top = column.sections.findLastIndex((section) => section.solidBlockCount > 0);
    for (let y = column.minY + top * 16 + 15; y >= column.minY; y--) if (test(this.cell(x, y, z))) return y;
    return undefined;
  }

  groundLevel(x: number, z: number): number | undefined {
    // The Nether has a roof, so no level of it is the surface.
    if (this.bot.game.dimension === 'the_nether') return undefined;
    const y = this.highest(x, z, (cell) => cell.ground);
    return y === undefined ? undefined : y + 1;
  }

  isBuried({ x, y, z }: Point): boolean {
    return FACES.every((face) => this.cell(x + face.x, y + face.y, z + face.z).opaque);
  }

  /** Null for one that a datapack or mod has added. */
  biomeAt({ x, y, z }: Point): string | null {
    const id = this.column(x >> 4, z >> 4)?.getBiome({ x: x & 15, y, z: z & 15 });
    const name = this.bot.registry.biomes[id ?? -1]?.name.replace(/^minecraft:/, '');
    return name && `biome.minecraft.${name}` in this.bot.registry.language ? name : null;
  }
}
