import { Failure, getWorldId } from '@lodewright/contracts';
import { Handles, inBackground } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { createHash, randomUUID } from 'node:crypto';
import { ServerConfig } from '../../server/config/server-config.ts';
import { Rcon } from '../../server/rcon/rcon.ts';
import { unexpectedReply } from '../../server/rcon/unexpected-reply.ts';
import { KeyValueStore } from '../../server/store/key-value-store.ts';
import { BotClients } from '../clients/bot-clients.ts';

const PLACE = 'storage lodewright:world id';
const KEY = 'seed-hash';
const STORED = /has the following contents: "([\da-f-]{36})"\s*$/;

/** Memories belong to a world, so its id lives in it: a copy keeps the id, and a new world gets its own. */
@Injectable()
export class WorldId {
  private known?: Promise<string>;
  private seedHash?: string;

  constructor(
    private readonly config: ServerConfig,
    private readonly rcon: Rcon,
    private readonly bots: BotClients,
    private readonly store: KeyValueStore,
  ) {
    rcon.onConnect(() => (this.known = undefined));
  }

  @Handles(getWorldId)
  async get(): Promise<{ worldId: string }> {
    const configured = this.config.settings['world-id'];
    if (configured !== null) return { worldId: configured };
    if (this.config.isBotAlone) return { worldId: await this.fromSeed() };
    this.known ??= this.readOrCreate().catch((error: unknown) => {
      this.known = undefined;
      throw error;
    });
    return { worldId: await this.known };
  }

  /** A bot can keep nothing in a world. The last one's hash is stored, so that its memories can be read while it is closed. */
  private async fromSeed(): Promise<string> {
    const joined = this.bots.all.find(({ player }) => player)?.seedHash;
    if (joined !== undefined && joined !== this.seedHash) {
      this.seedHash = joined;
      inBackground('store which world this is', this.store.put(KEY, joined));
    }
    const hash = this.seedHash ?? (await this.store.get<string>(KEY));
    if (hash === null)
      throw new Failure('unavailable', 'The bot has not joined a world yet, so there are no memories, goals or map.');
    // With the server's id, since two servers with one seed are two worlds.
    const digest = createHash('sha256').update(`${this.config.serverId} ${hash}`).digest('hex');
    return digest.replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, '$1-$2-8$3-8$4-$5');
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
