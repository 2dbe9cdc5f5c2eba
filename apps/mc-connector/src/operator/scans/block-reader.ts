import { Failure } from '@lodewright/contracts';
import { type BlockState, type Box, overlapOf, type Region, sizeOf, Structure, volumeOf } from '@lodewright/minecraft';
import { readChunk, regionFolderOf, type SavedChunk, WorldError } from '@lodewright/world';
import { Injectable } from '@nestjs/common';
import { BotClients } from '../../game/clients/bot-clients.ts';
import { BlockTable } from '../../game/data/block-table.ts';
import { ServerConfig } from '../../server/config/server-config.ts';
import { FolderError } from '../../server/folder/text-file.ts';
import { WorldSaves } from '../journal/world-saves.ts';

export interface BlocksRead {
  /** A cell is empty where nothing could be seen. */
  seen: Structure;
  /** Undefined if nothing could. */
  source?: 'bot' | 'region_files' | 'bot_and_region_files';
  ageSeconds: number;
  /** Why the region files did not show the rest. */
  problem: string;
}

/** Whether a box is small enough to be drawn or inspected. */
export const fitsInView = (box: Box): boolean =>
  volumeOf(box) <= 128 ** 3 && Math.max(...(Object.values(sizeOf(box)) as number[])) <= 256;

/** Looks at blocks without changing or loading anything. */
@Injectable()
export class BlockReader {
  constructor(
    private readonly bots: BotClients,
    private readonly config: ServerConfig,
    private readonly table: BlockTable,
    private readonly saves: WorldSaves,
  ) {}

  /** With `maySave`, the server first saves what our own edits have changed there. */
  async look(region: Region, maySave = true): Promise<BlocksRead> {
    const seen = new Structure(region.box);
    return this.complete(region, seen, (await this.askBots(region, seen)) ? 'bot' : undefined, maySave);
  }

  /** Throws if none of it can be seen. */
  async require(region: Region): Promise<Required<BlocksRead>> {
    const { source, ...sight } = await this.look(region);
    if (source) return { ...sight, source };
    throw new Failure('not_seen', `The bot does not see that place. ${sight.problem} Bring the bot near it.`);
  }

  lookInFiles(region: Region): Promise<BlocksRead> {
    return this.complete(region, new Structure(region.box), undefined, true);
  }

  /** Fills in what `seen` lacks. */
  private async complete(
    region: Region,
    seen: Structure,
    source: 'bot' | undefined,
    maySave: boolean,
  ): Promise<BlocksRead> {
    const sight: BlocksRead = { seen, source, ageSeconds: 0, problem: 'The server has not saved those chunks.' };
    try {
      if (seen.cells.includes(0)) await this.readFiles(region.dimension, sight, maySave);
    } catch (error) {
      if (!(error instanceof FolderError || error instanceof WorldError)) throw error;
      sight.problem = error.message;
    }
    return sight;
  }

  private async askBots(region: Region, seen: Structure): Promise<boolean> {
    for (const bot of this.bots.all.filter(({ player }) => player)) {
      const view = await bot
        .blockStates(region)
        .catch((error: Error) => (error instanceof Failure ? null : Promise.reject(error)));
      const numbers = [0, ...(view?.palette ?? []).map((state) => seen.numberOf(state))];
      view?.cells.forEach((cell, index) => (seen.cells[index] ||= numbers[cell] ?? 0));
    }
    return seen.cells.some(Boolean);
  }

  private async readFiles(dimension: string, sight: BlocksRead, maySave: boolean): Promise<void> {
    const { directory } = this.config.settings;
    if (directory === undefined) throw new FolderError("Lodewright has not been given the server's folder.");
    if (maySave) await this.saves.catchUp({ dimension, box: sight.seen.box });
    const folder = await regionFolderOf(directory, (await this.config.properties())?.levelName ?? 'world', dimension);
    if (!folder) return;
    const { seen } = sight;
    const blocks = await this.table.get();
    const { min, max } = seen.box;
    for (let chunkZ = min.z >> 4; chunkZ <= max.z >> 4; chunkZ++)
      for (let chunkX = min.x >> 4; chunkX <= max.x >> 4; chunkX++) {
        const corner = { x: chunkX * 16, y: min.y, z: chunkZ * 16 };
        const part = overlapOf(seen.box, { min: corner, max: { x: corner.x + 15, y: max.y, z: corner.z + 15 } });
        // A bot has all of a chunk, or none of it.
        if (!part || (seen.at(part.min) && seen.at(part.max))) continue;
        const chunk = await readChunk(folder, chunkX, chunkZ, blocks);
        if (!chunk) continue;
        fillIn(seen, part, chunk);
        sight.source = sight.source?.startsWith('bot') ? 'bot_and_region_files' : 'region_files';
        sight.ageSeconds = Math.max(sight.ageSeconds, Math.ceil((Date.now() - chunk.savedAt) / 1000), 1);
      }
  }
}

function fillIn(seen: Structure, { min, max }: Box, chunk: SavedChunk): void {
  const numbers = new Map<BlockState, number>();
  for (let y = min.y; y <= max.y; y++)
    for (let z = min.z; z <= max.z; z++)
      for (let x = min.x, index = seen.indexOf({ x, y, z }); x <= max.x; x++, index++) {
        const state = seen.cells[index] === 0 ? chunk.blockAt({ x, y, z }) : undefined;
        if (!state) continue;
        if (!numbers.has(state)) numbers.set(state, seen.numberOf(state));
        seen.cells[index] = numbers.get(state) ?? 0;
      }
}
