import { Failure, type Player } from '@lodewright/contracts';
import { Injectable } from '@nestjs/common';
import { Attachment } from '../attachment/attachment.ts';
import { Bot } from '../bot/bot.ts';
import { readOperatorLevels } from '../folder/ops-file.ts';
import { FolderError } from '../folder/text-file.ts';
import { type Standing, standingOf } from './standing.ts';

@Injectable()
export class Operators {
  constructor(
    private readonly attachment: Attachment,
    private readonly bot: Bot,
  ) {}

  /** The files are read each time, so that `deop` takes effect at once. */
  async standingOf(player: Player): Promise<Standing> {
    const { settings } = this.attachment;
    try {
      const [folder, levels] = await Promise.all([
        this.attachment.properties(),
        settings.directory === undefined ? new Map<string, number>() : readOperatorLevels(settings.directory),
      ]);
      // A server that let our bot in with no account would let anybody in.
      const botGotIn = this.bot.player !== undefined && settings.bot.auth === 'offline';
      return standingOf(player, { settings, levels, onlineMode: botGotIn ? false : folder?.onlineMode });
    } catch (error) {
      throw error instanceof FolderError ? new Failure('unavailable', error.message) : error;
    }
  }
}
