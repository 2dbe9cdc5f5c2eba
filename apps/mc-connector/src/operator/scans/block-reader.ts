import { Failure } from '@lodewright/contracts';
import { type BlockState, type Region, Structure } from '@lodewright/minecraft';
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
    const chunks = new Map<string, SavedChunk | undefined>();
    const numbers = new Map<BlockState, number>();
    for (let index = seen.cells.indexOf(0); index >= 0; index = seen.cells.indexOf(0, index + 1)) {
      const point = seen.pointOf(index);
      const key = `${point.x >> 4} ${point.z >> 4}`;
      if (!chunks.has(key)) chunks.set(key, await readChunk(folder, point.x >> 4, point.z >> 4, blocks));
      const chunk = chunks.get(key);
      const state = chunk?.blockAt(point);
      if (!chunk || !state) continue;
      if (!numbers.has(state)) {
        numbers.set(state, seen.numberOf(state));
        sight.source = sight.source?.startsWith('bot') ? 'bot_and_region_files' : 'region_files';
      }
      seen.cells[index] = numbers.get(state) ?? 0;
      sight.ageSeconds = Math.max(sight.ageSeconds, Math.ceil((Date.now() - chunk.savedAt) / 1000), 1);
    }
  }
}
