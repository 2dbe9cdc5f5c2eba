import { Failure } from '@lodewright/contracts';
import {
  type BlockState,
  boxAround,
  checkStructureSize,
  type Ground,
  type GroundProbe,
  isAir,
  isAttached,
  isMade,
  type Point,
  printPoint,
  type Structure,
  type Surface,
} from '@lodewright/minecraft';
import { Injectable } from '@nestjs/common';
import { ServerBlocks } from '../../game/registries/server-blocks.ts';
import { ServerConfig } from '../../server/config/server-config.ts';
import { BlockCommands } from '../commands/block-commands.ts';
import { cellAt } from '../commands/pieces.ts';
import { WorldHeights } from '../commands/world-heights.ts';
import { ChunkHolds } from '../journal/chunk-holds.ts';
import { BlockReader } from '../scans/block-reader.ts';

const MAX_COLUMNS = 16_384;
const SEARCH_MS = 30_000;
const FLUID = /:(?:water|lava|bubble_column|kelp(?:_plant)?|(?:tall_)?seagrass)$/;
const GROWS = /_(?:leaves|log|mushroom_block)$|:(?:mushroom_stem|bee_nest|(?:soul_)?fire)$/;
/** As near to `GROWS` and what is attached as the game's tags come. */
const NO_GROUND = ['#replaceable', '#leaves', '#logs', '#flowers'];

const keyOf = (probe: GroundProbe): string => `${printPoint(probe)} ${probe.finds}`;

/** Finds the ground that paths and foundations follow. */
@Injectable()
export class Grounds {
  constructor(
    private readonly sight: BlockReader,
    private readonly holds: ChunkHolds,
    private readonly heights: WorldHeights,
    private readonly commands: BlockCommands,
    private readonly known: ServerBlocks,
    private readonly config: ServerConfig,
  ) {}

  /** Throws a BlueprintError if they lie too far apart. */
  async under(dimension: string, probes: GroundProbe[]): Promise<Ground | undefined> {
    if (probes.length === 0) return undefined;
    if (probes.length > MAX_COLUMNS)
      throw new Failure('too_large', 'Its paths and foundations cover over 16,384 columns. Build it in parts.');
    const surfaces = new Map<string, Surface | undefined>();
    const deadline = performance.now() + SEARCH_MS;
    const byChunk = new Map<string, GroundProbe[]>();
    for (const probe of probes) {
      const key = `${probe.x >> 4} ${probe.z >> 4}`;
      if (!byChunk.get(key)?.push(probe)) byChunk.set(key, [probe]);
    }
    const holder = {};
    try {
      for (const group of byChunk.values()) {
        const reach = group
          .flatMap((probe) => [probe, { ...probe, y: probe.y - probe.depth }])
          .map(({ x, y, z }) => cellAt({ x, y, z }))
          .reduce(boxAround);
        checkStructureSize(reach);
        const { isBotAlone } = this.config;
        if (!isBotAlone) await this.holds.hold(holder, [{ dimension, box: reach }]);
        const box = isBotAlone ? reach : await this.heights.clip(dimension, reach);
        const { seen } = await this.sight.look({ dimension, box });
        const isSeen = !seen.cells.includes(0);
        if (isBotAlone && !isSeen)
          throw new Failure('not_in_view', 'The bot does not see the ground there. Send it nearer first.');
        for (const probe of group) {
          if (performance.now() > deadline)
            throw new Failure('too_large', 'Finding the ground took too long. Build the path or foundation in parts.');
          const column = { ...probe, y: Math.min(probe.y, box.max.y) };
          const lowest = Math.max(probe.y - probe.depth, box.min.y);
          surfaces.set(
            keyOf(probe),
            isSeen ? surfaceIn(seen, column, lowest) : await this.ask(dimension, column, lowest),
          );
        }
      }
    } finally {
      this.holds.release(holder);
    }
    return (probe) => surfaces.get(keyOf(probe));
  }

  /** With RCON alone, which cannot tell a building from the land. */
  private async ask(
    dimension: string,
    { x, y: top, z, finds }: GroundProbe,
    lowest: number,
  ): Promise<Surface | undefined> {
    const { commands } = this;
    const at = (y: number): Point => ({ x, y, z });
    const isNone = (y: number, blocks: string[]): Promise<boolean> =>
      commands.passes(
        dimension,
        blocks.map((block) => `unless block ${printPoint(at(y))} ${block}`),
      );
    if (top < lowest) return undefined;
    // The air above is passed by halves.
    let [low, y] = [lowest, top];
    while (low < y) {
      const middle = Math.ceil((low + y) / 2);
      if ((await commands.countSolid(dimension, { min: at(middle), max: at(y) })) === 0) y = middle - 1;
      else low = middle;
    }
    for (const loose = await this.known.accepted(NO_GROUND); y >= lowest; y--) {
      if (await isNone(y, ['air', 'water', 'lava', ...loose])) return { y, isWet: false };
      if (finds === 'land' && !(await isNone(y, ['water', 'lava']))) return { y, isWet: true };
    }
    return undefined;
  }
}

function surfaceIn(seen: Structure, { x, y: top, z, finds }: GroundProbe, lowest: number): Surface | undefined {
  for (let y = top; y >= lowest; y--) {
    const state = seen.at({ x, y, z }) as BlockState;
    const isWet = FLUID.test(state.id);
    if (isWet && finds === 'land') return { y, isWet };
    if (isWet || isAir(state) || isAttached(state) || GROWS.test(state.id)) continue;
    if (finds === 'footing' || !isMade(state.id) || /:(?:dirt_path|farmland)$/.test(state.id)) return { y, isWet };
  }
  return undefined;
}
