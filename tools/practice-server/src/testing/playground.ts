import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Bot } from 'mineflayer';
import { Vec3 } from 'vec3';
import { vi } from 'vitest';
import { ServerProcess } from './server-process.ts';

export const VERSIONS = ['1.20.1', '1.21.4', '1.21.11'];
/** Where players stand in the flat world. */
const GROUND = -60;
const PLOT_SPACING = 96;

export function until(condition: () => unknown): Promise<unknown> {
  return vi.waitUntil(condition, { timeout: 25_000, interval: 20 });
}

/** A stock mineflayer client on a plot of its own. Positions count from the block where it first stood. */
export class Visitor {
  constructor(
    readonly playground: Playground,
    readonly bot: Bot & { heard: string[] },
    readonly origin: Vec3,
  ) {}

  /** Runs commands as this player, at the middle of its plot, and returns the last reply. */
  async run(...commands: string[]): Promise<string> {
    const { x, y, z } = this.origin;
    let reply = '';
    for (const command of commands)
      reply = await this.playground.run(`execute as ${this.bot.username} positioned ${x} ${y} ${z} run ${command}`);
    return reply;
  }

  block(x: number, y: number, z: number): ReturnType<Bot['blockAt']> {
    return this.bot.blockAt(this.origin.offset(x, y, z));
  }

  /** Sets a block, and returns it once the client has it. */
  async set(x: number, y: number, z: number, block: string): Promise<ReturnType<Bot['blockAt']>> {
    await this.run(`setblock ~${x} ~${y} ~${z} ${block}`);
    await until(() => this.block(x, y, z)?.name === /^\w+/.exec(block)?.[0]);
    return this.block(x, y, z);
  }

  count(item: string): number {
    return this.bot.inventory.items().reduce((sum, { name, count }) => sum + (name === item ? count : 0), 0);
  }

  /** Gives an item and puts it in the hand. */
  async hold(item: string, count = 1): Promise<void> {
    const name = /^\w+/.exec(item)?.[0] ?? '';
    await this.run(`give @s ${item} ${count}`);
    await until(() => this.count(name) >= count);
    await this.bot.equip(this.bot.registry.itemsByName[name]?.id ?? 0, 'hand');
  }

  /** The entity of a kind on this plot. */
  entity(name: string): Bot['entity'] | undefined {
    return Object.values(this.bot.entities).find(
      (each) => each.name === name && each.position.distanceTo(this.origin) < 30,
    );
  }

  /** Waits for so many of the server's ticks, which on a busy machine fall behind the client's. */
  async ticks(count: number): Promise<void> {
    const now = async (): Promise<number> => Number(/\d+/.exec(await this.run('time query gametime'))?.[0]);
    const end = (await now()) + count;
    while ((await now()) < end) await this.bot.waitForTicks(2);
  }

  /** The health that the next injury takes, from when the commands are run. */
  async injury(...commands: string[]): Promise<number> {
    const { bot } = this;
    let before = bot.health;
    const lost = new Promise<number>((resolve) =>
      bot.on('health', () => (bot.health < before ? resolve(before - bot.health) : void (before = bot.health))),
    );
    await this.run(...commands);
    return Math.round((await lost) * 100) / 100;
  }

  /** The server's own value at a path of the player's data. */
  async data(path: string): Promise<string> {
    return (await this.run(`data get entity @s ${path}`)).replace(/^.*? data: /, '');
  }
}

/** A flat world where tests run side by side. */
export class Playground {
  readonly server: ServerProcess;
  private visitors = 0;
  private queue: Promise<string> = Promise.resolve('');

  constructor(version: string) {
    this.server = new ServerProcess(version);
  }

  async start(properties = '', ...flags: string[]): Promise<void> {
    writeFileSync(join(this.server.directory, 'server.properties'), `view-distance=2\nmax-players=50\n${properties}`);
    await this.server.start('--world', 'flat', ...flags);
  }

  /** RCON takes one command at a time. */
  run(command: string): Promise<string> {
    return (this.queue = this.queue.then(() => this.server.rcon.run(command)));
  }

  /** Sets a game rule by whichever of its two names this version knows. */
  async rule(names: [string, string], value: boolean | number): Promise<void> {
    await this.run(`gamerule ${names[Number(this.server.version === '1.21.11')]} ${value}`);
  }

  async visit(): Promise<Visitor> {
    const origin = new Vec3(++this.visitors * PLOT_SPACING + 8, GROUND, 8);
    const bot = await this.server.join(`Visitor${this.visitors}`);
    const visitor = new Visitor(this, bot, origin);
    await Promise.all([once(bot, 'forcedMove'), this.run(`tp ${bot.username} ${origin.x} ${origin.y} ${origin.z}`)]);
    await until(() => visitor.block(-16, -1, -16) && visitor.block(16, -1, 16) && bot.entity.onGround);
    await until(async () => (await visitor.data('OnGround')) === '1b');
    return visitor;
  }
}
