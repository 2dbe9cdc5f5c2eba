import type { BookData } from '@lodewright/crafting';
import { BOOK_FILES, buildBook, type Built, HeardRecipes } from '@lodewright/game-data';
import { log } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { GameData } from '../data/game-data.ts';

/** Datapacks can be added to a running server. */
const PACKS_FRESH_MS = 5 * 60_000;
const LOGGED_FILES = 20;

/** This server's recipe book: from its own files, else from what it tells the bot, else from minecraft-data. */
@Injectable()
export class Recipes {
  private readonly fromFiles: () => Promise<Built>;
  private readonly packets = new HeardRecipes();
  private last?: { base: Built; book: BookData };

  constructor(data: GameData) {
    this.fromFiles = data.cached(async () => {
      const packs = await data.packs(BOOK_FILES);
      const built = buildBook(packs, await data.dataVersion());
      // GameData has logged the packs that it skipped.
      for (const detail of built.details.slice(packs.warnings.length).slice(0, LOGGED_FILES)) log.warn(detail);
      return built;
    }, PACKS_FRESH_MS);
  }

  /** Loaded at first use. It is the same object until something may have changed. */
  async book(): Promise<BookData> {
    const base = await this.fromFiles();
    if (this.last?.base !== base) this.last = { base, book: this.packets.over(base) };
    return this.last.book;
  }

  /** Takes the bot's `declare_recipes`, `recipe_book_add`, `recipe_book_remove` and `tags` packets. */
  heard(packetName: string, packet: unknown, version: string): void {
    try {
      this.packets.hear(packetName, packet, version);
      this.last = undefined;
    } catch {
      log.warn(`The server's ${packetName} packet could not be read, so the recipes in it are not used.`);
    }
  }
}
