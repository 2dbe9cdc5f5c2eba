import { Failure, getWorldId } from '@lodewright/contracts';
import { Handles } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { ServerConfig } from '../../server/config/server-config.ts';
import { Rcon } from '../../server/rcon/rcon.ts';
import { unexpectedReply } from '../../server/rcon/unexpected-reply.ts';

const PLACE = 'storage lodewright:world id';
const STORED = /has the following contents: "([\da-f-]{36})"\s*$/;

/** Memories belong to a world, so its id lives in it: a copy keeps the id, and a new world gets its own. */
@Injectable()
export class WorldId {
  private known?: Promise<string>;

  constructor(
    private readonly config: ServerConfig,
    private readonly rcon: Rcon,
  ) {
    rcon.onConnect(() => (this.known = undefined));
  }

  @Handles(getWorldId)
  async get(): Promise<{ worldId: string }> {
    const configured = this.config.settings['world-id'];
    if (configured !== null) return { worldId: configured };
    this.known ??= this.readOrCreate().catch((error: unknown) => {
      this.known = undefined;
      throw error;
    });
    return { worldId: await this.known };
  }

  private async readOrCreate(): Promise<string> {
    let reply = await this.rcon.read(`data get ${PLACE}`);
    // Only a clear "none" leads to a new id. Replacing one would cut the world off from its memories.
    if (reply.startsWith('Found no elements matching')) {
      await this.rcon.write(`execute unless data ${PLACE} run data modify ${PLACE} set value "${randomUUID()}"`);
      // A crash before the next autosave would lose the id, and with it every memory stored meanwhile.
      await this.rcon.write('save-all');
      reply = await this.rcon.read(`data get ${PLACE}`);
    }
    const id = STORED.exec(reply)?.[1];
    if (id) return id;
    const { code, message } = unexpectedReply(`data get ${PLACE}`);
    throw new Failure(code, `${message} If it persists, set world-id.`);
  }
}
