import { Failure } from '@lodewright/contracts';
import { filesIn, layoutOf, PlayerFiles, WorldError, worldFolderOf, type WorldLayout } from '@lodewright/world';
import { Injectable } from '@nestjs/common';
import { ServerConfig } from '../../server/config/server-config.ts';
import { FolderError } from '../../server/folder/text-file.ts';

export const NO_FOLDER = "Lodewright has not been given the server's folder (the setting directory)";

/** The age of something saved, which is never the 0 that means live. */
export const secondsSince = (time: number): number => Math.max(1, Math.ceil((Date.now() - time) / 1000));

/** For `.catch`: what is wrong with the server's files becomes the call's failure. */
export function failAsUnreadable(error: unknown): never {
  throw error instanceof FolderError || error instanceof WorldError ? new Failure('unreadable', error.message) : error;
}

/** Where the server keeps its worlds. Each answer is undefined with no folder. */
@Injectable()
export class WorldFolders {
  constructor(private readonly config: ServerConfig) {}

  layout(): Promise<WorldLayout | undefined> {
    return this.find(layoutOf);
  }

  playerFiles(): Promise<PlayerFiles | undefined> {
    return this.find(
      async (directory, levelName) => new PlayerFiles(filesIn(await worldFolderOf(directory, levelName))),
    );
  }

  private async find<Found>(
    look: (directory: string, levelName: string) => Promise<Found>,
  ): Promise<Found | undefined> {
    const { directory } = this.config.settings;
    const properties = await this.config.properties().catch(failAsUnreadable);
    return directory === undefined || !properties ? undefined : look(directory, properties.levelName);
  }
}
