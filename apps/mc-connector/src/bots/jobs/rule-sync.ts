import { Bus, inBackground, patiently, SettingsStore } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { Attachment } from '../../server/config/server-config.ts';
import type { Abilities } from '@lodewright/body';
import type { BodyRecord } from '@lodewright/body';
import { Bot } from '../connection/bot-connection.ts';
import type { Remote } from '@lodewright/body';
import { Areas } from '../../game/world/areas.ts';

const RECORD_KEY = 'body-record';

/** Tells the body what it may do, and keeps what it must still know after a restart. */
@Injectable()
export class BodyRules {
  constructor(
    private readonly areas: Areas,
    private readonly attachment: Attachment,
    private readonly bot: Bot,
    private readonly settings: SettingsStore,
    bus: Bus,
  ) {
    const brief = (): void => void (bot.player && inBackground('give the bot its rules', this.briefed()));
    bot.onPresence(brief);
    settings.onChange(brief);
    bot.answer({
      loadRecord: () =>
        patiently(async () => {
          const entry = await (await bus.bucket(attachment.serverId)).get(RECORD_KEY);
          return entry?.operation === 'PUT' ? entry.json<BodyRecord>() : null;
        }),
      saveRecord: async (record) =>
        void (await (await bus.bucket(attachment.serverId)).put(RECORD_KEY, JSON.stringify(record))),
    });
  }

  /** The body, once it has the current settings and areas. */
  async briefed(): Promise<Remote<Abilities>> {
    const { body } = this.bot;
    const [areas, folder] = await Promise.all([this.areas.all(), this.attachment.properties().catch(() => undefined)]);
    body.tell('setRules', {
      minHealth: this.settings.current.jobs['min-health'],
      hideBuriedOre: this.attachment.settings.bot['hide-buried-ore'],
      leavesAtNight: this.attachment.settings.bot['leave-at-night'],
      spawnProtection: folder?.spawnProtection,
      areas: areas.map(({ id, dimension, min, max }) => ({ id, dimension, min, max })),
    });
    return body;
  }
}
