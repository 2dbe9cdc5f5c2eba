import { Injectable } from '@nestjs/common';
import { Rcon } from '../../server/rcon/rcon.ts';
import { unexpectedReply } from '../../server/rcon/unexpected-reply.ts';
import { type EntityRecord, evidentName, nameBeforeUuid, parseEntityReply } from './data-reply.ts';

const ATTEMPTS = 2;

@Injectable()
export class EntityData {
  constructor(private readonly rcon: Rcon) {}

  /** All the data of an entity or player. Undefined if it is gone or not loaded. */
  async read(uuid: string, selector = uuid): Promise<EntityRecord | undefined> {
    const command = `data get entity ${selector}`;
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const reply = await this.rcon.read(command);
      if (/^No (?:entity|player) was found\s*$/.test(reply)) return undefined;
      const name = evidentName(reply) ?? nameBeforeUuid(await this.rcon.read(`${command} UUID`));
      const record = name === undefined ? undefined : parseEntityReply(reply, name, uuid);
      if (record) return record;
    }
    throw unexpectedReply('data get entity');
  }
}
