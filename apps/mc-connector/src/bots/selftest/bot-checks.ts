import { Failure, type Place, plainWording, type Player } from '@lodewright/contracts';
import { addPoints, type Box, playerSelector, type Point, printBox, printPoint } from '@lodewright/minecraft';
import { inBackground } from '@lodewright/service';
import { OVERWORLD } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { PlayerTools } from '../../game/players/player-tools.ts';
import { BlockCommands, FILLED } from '../../operator/commands/block-commands.ts';
import { Rcon } from '../../server/rcon/rcon.ts';
import { KeyValueStore } from '../../server/store/key-value-store.ts';
import { BotConnection } from '../connection/bot-connection.ts';
import type { BorrowedBody } from '../jobs/job-manager.ts';
import { BotRegistry } from '../registry/bot-registry.ts';
import { demand, Skipped, within } from './check.ts';

const KEY = 'selftest-return';
const JOIN_SECONDS = 30;
const ARRIVAL_SECONDS = 40;
const [PLANKS, SLAB] = ['minecraft:cherry_planks', 'minecraft:cherry_slab'];
/** Of the 36 slots, those that may be in use. */
const MAX_STACKS = 33;

/** How to put the bot back. It is stored first, so that a crash does not strand the bot on the stage. */
interface Return {
  place: Place;
  counts: Record<string, number>;
}

const spotIn = ({ min }: Box, x: number, z: number): Point => addPoints(min, { x, y: 1, z });

/** The self-test's checks on the bot. Each is judged by what the server says, and not by what the bot believes. */
@Injectable()
export class BotChecks {
  private readonly bot: BotConnection;
  private isAway = false;

  constructor(
    bots: BotRegistry,
    private readonly players: PlayerTools,
    private readonly commands: BlockCommands,
    private readonly rcon: Rcon,
    private readonly stored: KeyValueStore,
  ) {
    this.bot = bots.get().connection;
    this.bot.onPresence((isIn) => isIn && !this.isAway && inBackground('bring the bot back', this.bringBack()));
  }

  async join(): Promise<string> {
    if (!this.bot.settings.enabled) throw new Skipped('The bot is switched off.');
    await within(JOIN_SECONDS, () => this.bot.player !== undefined || this.bot.link.status.state === 'off');
    // It is off for good only on a version that it cannot speak, or for want of an account.
    if (this.bot.link.status.state === 'off') throw new Skipped(this.bot.link.status.message ?? 'The bot is off.');
    await this.players.stateOf(this.account());
    return 'The server has the bot as a player.';
  }

  /** Builds a closed room on the stage, and takes the bot there. */
  async setOut(stage: Box): Promise<void> {
    const width = Number(/currently ([\d.]+)/.exec(await this.rcon.read('worldborder get'))?.[1] ?? Infinity);
    if (width / 2 < Math.max(Math.abs(stage.max.x), Math.abs(stage.min.z)))
      throw new Skipped('The saved area lies outside the world border, where a player can do nothing.');
    const { x, y, z, dimension, inventory } = await this.players.stateOf(this.account());
    if (inventory.length > MAX_STACKS) throw new Skipped("The bot's inventory is too full.");
    const counts = { [PLANKS]: await this.count(PLANKS), [SLAB]: await this.count(SLAB) };
    this.isAway = true;
    await this.stored.put(KEY, { place: { x, y, z, dimension: plainWording(dimension) }, counts } satisfies Return);

    const table = spotIn(stage, 11, 1);
    await this.commands.run(OVERWORLD, `fill ${printBox(stage)} sea_lantern hollow`, FILLED);
    await this.commands.run(OVERWORLD, `setblock ${printPoint(spotIn(stage, 11, 5))} glass`, /^Changed/);
    await this.commands.run(OVERWORLD, `setblock ${printPoint(table)} crafting_table`, /^Changed/);
    // A border that lies elsewhere than we think would kill it at once.
    await this.rcon.write(`effect give ${this.selector()} resistance 300 4 true`);
    await this.commands.run(OVERWORLD, `tp ${this.selector()} ${printPoint(spotIn(stage, 1, 3))}`, /^Teleported/);
    const hasArrived = async (): Promise<boolean> =>
      (await this.bot.body.ask('blocksAt', [table]))[0] === 'crafting_table';
    demand(await within(ARRIVAL_SECONDS, hasArrived), 'The bot was teleported, but was not sent the land there.');
  }

  async walk(stage: Box, borrowed: BorrowedBody): Promise<string> {
    const goal = spotIn(stage, 9, 3);
    await borrowed.job({ kind: 'travel_to', input: { ...goal, range: 1 } });
    const isThere = async (): Promise<boolean> => {
      const { x, z } = await this.players.stateOf(this.account());
      return Math.hypot(x - goal.x - 0.5, z - goal.z - 0.5) < 2.5;
    };
    demand(await within(3, isThere), 'The bot thinks that it arrived, but the server has it elsewhere.');
    return 'It walked eight blocks.';
  }

  async dig(stage: Box, borrowed: BorrowedBody): Promise<string> {
    const glass = spotIn(stage, 11, 5);
    await borrowed.act('digBlock', glass);
    const isGone = (): Promise<boolean> => this.commands.test(OVERWORLD, `block ${printPoint(glass)} air`);
    demand(await within(3, isGone), 'The bot thinks that it broke a block, but the server still has it.');
    return 'It broke a block.';
  }

  async craft(borrowed: BorrowedBody): Promise<string> {
    const [slabs, planks] = [await this.count(SLAB), await this.count(PLANKS)];
    await this.rcon.write(`give ${this.selector()} ${PLANKS} 3`);
    const hasPlanks = async (): Promise<boolean> => {
      const { have } = await this.bot.body.ask('planningInputs', { blocks: [], mobs: [] });
      return (have[PLANKS.replace('minecraft:', '')] ?? 0) > planks;
    };
    demand(await within(5, hasPlanks), 'The bot was given planks, and did not get them.');
    await borrowed.job({ kind: 'craft_item', input: { item: SLAB, count: slabs + 6 } });
    demand((await this.count(SLAB)) >= slabs + 6, 'The bot thinks that it made slabs, but the server has none.');
    return 'It made slabs at a crafting table.';
  }

  /** Puts the bot where it was, with what it had. It does nothing if the bot was not taken away. */
  async bringBack(): Promise<void> {
    this.isAway = false;
    const [way] = await this.stored.all<Return | null>(KEY);
    if (!way) return;
    for (const [item, before] of Object.entries(way.counts)) {
      const surplus = (await this.count(item)) - before;
      if (surplus !== 0)
        await this.rcon.write(`${surplus > 0 ? 'clear' : 'give'} ${this.selector()} ${item} ${Math.abs(surplus)}`);
    }
    const { x, y, z, dimension } = way.place;
    const place = [x, y, z].map((value) => value.toFixed(3)).join(' ');
    await this.commands.run(dimension, `tp ${this.selector()} ${place}`, /^Teleported/);
    await this.rcon.write(`effect clear ${this.selector()} resistance`);
    await this.stored.put(KEY, null);
  }

  private async count(item: string): Promise<number> {
    const { inventory } = await this.players.stateOf(this.account());
    return inventory.reduce((sum, { id, count }) => sum + (id === item ? count : 0), 0);
  }

  private account(): Player {
    if (this.bot.player) return this.bot.player;
    throw new Failure('unavailable', `The bot is not in the game. ${this.bot.link.status.message ?? ''}`);
  }

  private selector(): string {
    return playerSelector(this.account().name);
  }
}
