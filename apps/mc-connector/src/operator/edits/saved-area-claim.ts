import { Failure } from '@lodewright/contracts';
import { type Box, isMade, printPoint, type Region, sizeOf } from '@lodewright/minecraft';
import { readChunk, regionFolderOf, WorldError } from '@lodewright/world';
import { Injectable } from '@nestjs/common';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { BlockTable } from '../../game/data/block-table.ts';
import { GameData } from '../../game/data/game-data.ts';
import { ServerConfig } from '../../server/config/server-config.ts';
import { FolderError } from '../../server/folder/text-file.ts';
import { Rcon, SLOW_COMMAND_MS } from '../../server/rcon/rcon.ts';
import { BlockCommands } from '../commands/block-commands.ts';
import { grow, selectorOf } from '../commands/pieces.ts';
import { WorldHeights } from '../commands/world-heights.ts';
import { Journal } from '../journal/journal.ts';
import { isInside } from '../journal/saved-area.ts';
import { RconScan } from '../scans/rcon-scan.ts';

const STORAGE = 'storage lodewright:undo';
/** With RCON alone, the corner that is used first is searched for these. Mineshafts have planks, and so prove nothing. */
const SIGNS = ['#mineable/axe{Items:[{}]}', '#doors', '#beds'];
/** Dungeons and desert wells, which a chunk does not list among its structures. */
const OF_FEATURES = /:(spawner|sandstone_slab|mossy_cobblestone)$/;
const CORNER = { x: 47, z: 79, upAndDown: 14 };

/** Copies overwrite the saved area, so before its first use in a dimension it must prove to be nobody's land. */
@Injectable()
export class SavedAreaClaim {
  private readonly claims: () => Promise<Map<string, Promise<void>>>;

  constructor(
    private readonly config: ServerConfig,
    private readonly rcon: Rcon,
    private readonly commands: BlockCommands,
    private readonly journal: Journal,
    private readonly table: BlockTable,
    private readonly scan: RconScan,
    private readonly heights: WorldHeights,
    data: GameData,
  ) {
    this.claims = data.cached(() => Promise.resolve(new Map<string, Promise<void>>()));
  }

  /** Throws `saved_area_in_use`. `region` is what is about to be copied. */
  async require(region: Region): Promise<void> {
    const { area } = this.journal;
    await this.heights.require(region);
    const claims = await this.claims();
    const key = `${region.dimension} ${printPoint(area.min)} ${area.max.x}`;
    const claim = claims.get(key) ?? this.claim(region, area);
    claims.set(key, claim);
    await claim.catch((error: unknown) => {
      claims.delete(key);
      throw error;
    });
  }

  private async claim(region: Region, area: Box): Promise<void> {
    const { dimension } = region;
    // The mark is in the world, so that it goes with the copies into every backup.
    const path = `${STORAGE} "${dimension} ${area.min.x} ${area.min.z}"`;
    const side = sizeOf(area).x;
    const claimed = Number(/contents: (\d+)/.exec(await this.rcon.read(`data get ${path}`, SLOW_COMMAND_MS))?.[1] ?? 0);
    if (claimed >= side) return;
    const parts = (await this.journal.all()).flatMap((edit) => (edit.vanished ? [] : edit.parts));
    // Format 1 left no mark.
    const isInUse = claimed === 0 && parts.some((part) => part.dimension === dimension && isInside(part.slot, area));
    const found = isInUse ? undefined : await this.somethingIn(region, area, claimed);
    if (found)
      throw new Failure(
        'saved_area_in_use',
        `Nothing ran: copies for undo would overwrite the saved area, and that has ${found}. Set undo.x and undo.z to a place where nobody has been.`,
      );
    await this.rcon.write(`data modify ${path} set value ${side}`, SLOW_COMMAND_MS);
  }

  private async somethingIn({ dimension, box }: Region, area: Box, claimed: number): Promise<string | undefined> {
    if (await this.commands.hasEntity(dimension, selectorOf(grow(area, 0, 2_048), 'type=player')))
      return 'a player in it';
    try {
      const { directory } = this.config.settings;
      if (directory !== undefined) return await this.somethingSaved(directory, dimension, area, claimed);
    } catch (error) {
      if (!(error instanceof FolderError || error instanceof WorldError)) throw error;
    }
    if (claimed > 0) return undefined;
    const { x, z } = area.min;
    const level = { min: { x, y: box.min.y, z }, max: { x: x + CORNER.x, y: box.min.y, z: z + CORNER.z } };
    const corner = await this.heights.trim(dimension, grow(level, 0, CORNER.upAndDown), level);
    const wanted = { blocks: SIGNS, limit: 1, deadline: Infinity, areRare: true };
    const [first] = (await this.scan.scan(dimension, [corner], wanted)).found;
    return first && `somebody's things at ${printPoint(first)}`;
  }

  /** Nobody generates land so far out by chance, so there are few chunks to read, if any. */
  private async somethingSaved(
    directory: string,
    dimension: string,
    { min, max }: Box,
    claimed: number,
  ): Promise<string | undefined> {
    await this.rcon.write('save-all flush', SLOW_COMMAND_MS);
    const folder = await regionFolderOf(directory, (await this.config.properties())?.levelName ?? 'world', dimension);
    const blocks = await this.table.get();
    for (let x = min.x >> 4; folder && x <= max.x >> 4; x++)
      for (let z = min.z >> 4; z <= max.z >> 4; z++) {
        if (!existsSync(join(folder, `r.${x >> 5}.${z >> 5}.mca`))) z |= 31;
        else if (x * 16 >= min.x + claimed || z * 16 >= min.z + claimed) {
          const chunk = await readChunk(folder, x, z, blocks);
          // Barriers are the shells of our own copies.
          if (!chunk || chunk.ids.includes('minecraft:barrier')) continue;
          const isGenerated = chunk.hasStructure || chunk.ids.some((id) => OF_FEATURES.test(id));
          if (chunk.inhabitedTicks > 0 || (!isGenerated && chunk.ids.some((id) => isMade(id))))
            return `land that people have used, near x ${x * 16}, z ${z * 16}`;
        }
      }
    return undefined;
  }
}
