import { type Box, type Point, printPoint } from '@lodewright/minecraft';
import { OVERWORLD } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { BlockCommands } from '../commands/block-commands.ts';
import { grow, selectorOf } from '../commands/pieces.ts';
import { NearbyEntities } from '../hazards/nearby-entities.ts';
import type { Edit } from '../journal/edit.ts';

/** Items roll a little before they come to rest. */
const SCATTER = 2;
/** How far apart a dead player's things may lie. */
const DEATH_SCATTER = 8;
const ITEM_FIELDS = ['Items', 'Book', 'RecordItem', 'item'];

/** A command and any steps of an `execute` that lead to it, given the selector of the items. */
type OnItems = (items: (...options: string[]) => string) => string | [command: string, steps: string];

const itemOf = (block: string): string =>
  block
    .replace('wall_', '')
    .replace(/:redstone_wire$/, ':redstone')
    .replace(/:tripwire$/, ':string');

const tagOf = ({ id }: Edit): string => `lodewright.${id.slice(0, 8)}`;
const oldTagOf = (edit: Edit): string => `${tagOf(edit)}.old`;

/** The items that `destroy` spills. An undo that left them lying would double them. */
@Injectable()
export class Drops {
  constructor(
    private readonly commands: BlockCommands,
    private readonly nearby: NearbyEntities,
  ) {}

  /** Runs the command, and marks what it dropped. `containers` are the filled ones that it destroys. */
  async watch<Result>(
    edit: Edit,
    containers: (Point & { dimension: string })[],
    run: () => Promise<Result>,
  ): Promise<Result> {
    const result = await this.onNewItems(edit, run, (each) => each((items) => `tag ${items()} add ${tagOf(edit)}`));
    edit.drops = { count: await this.count(edit), containers };
    return result;
  }

  /**
   * Runs the work, and removes what these blocks dropped as it took away their support. What may be a player's stays: a kind
   * that lay there before (stacks merge), what was thrown, and what lies near `kept` or among other new items, as after a death.
   */
  async sweep(edit: Edit, blocks: string[], kept: Box[], run: () => Promise<void>): Promise<void> {
    const [tag, ofKind] = [tagOf(edit), (id: string): string => `nbt={Item:{id:"${id}"}}`];
    const ids = new Set(blocks.map(itemOf));
    if (await this.liesIn(edit)) for (const id of [...ids]) if (await this.liesIn(edit, ofKind(id))) ids.delete(id);
    await this.onNewItems(edit, run, async (each) => {
      if (!(await this.liesIn(edit, `tag=!${oldTagOf(edit)}`))) return;
      for (const box of kept)
        await each(() => `tag ${selectorOf(grow(box, SCATTER), 'type=item')} add ${oldTagOf(edit)}`);
      for (const id of ids) await each((items) => `tag ${items(ofKind(id))} add ${tag}`);
      await each((items) => [`tag @s remove ${tag}`, `as ${items()} if data entity @s Thrower`]);
      await each((items) => [
        `tag @e[type=item,distance=..${DEATH_SCATTER}] remove ${tag}`,
        `at ${items(`tag=!${tag}`)}`,
      ]);
      const count = await this.count(edit);
      if (count === 0) return;
      await this.commands.run(OVERWORLD, `kill @e[type=item,tag=${tag}]`, /^/);
      edit.notes.push(`It removed ${count} items, such as torches or signs, that fell off the build as it went.`);
    });
  }

  /** Whether the drops could be seen, if they are there. */
  async canSee({ regions }: Edit): Promise<boolean> {
    for (const region of regions) await this.nearby.awaitEntities(region);
    return !this.nearby.isBlind;
  }

  /** Removes the drops if they all still lie there, and says whether it did. */
  async takeBack(edit: Edit): Promise<boolean> {
    if (!edit.drops?.count || (await this.count(edit)) !== edit.drops.count) return false;
    await this.commands.run(OVERWORLD, `kill @e[type=item,tag=${tagOf(edit)}]`, /^/);
    return true;
  }

  /** For containers that have come back while their items are elsewhere. */
  async empty(containers: (Point & { dimension: string })[]): Promise<void> {
    for (const container of containers)
      for (const field of ITEM_FIELDS) {
        const reply = await this.commands.run(
          container.dimension,
          `data remove block ${printPoint(container)} ${field}`,
          /^/,
        );
        if (reply.startsWith('Modified')) break;
      }
  }

  private async liesIn({ regions }: Edit, ...options: string[]): Promise<boolean> {
    for (const { dimension, box } of regions)
      if (await this.commands.hasEntity(dimension, selectorOf(grow(box, SCATTER), 'type=item', ...options)))
        return true;
    return false;
  }

  /** `then` is given a function that runs a command on the items that are new, in each region. */
  private async onNewItems<Result>(
    edit: Edit,
    run: () => Promise<Result>,
    then: (each: (command: OnItems) => Promise<void>) => Promise<void>,
  ): Promise<Result> {
    const old = oldTagOf(edit);
    const each = async (command: OnItems, ...always: string[]): Promise<void> => {
      for (const { dimension, box } of edit.regions) {
        const items = (...options: string[]): string =>
          selectorOf(grow(box, SCATTER), 'type=item', ...always, ...options);
        const [text = '', steps] = [command(items)].flat();
        await this.commands.run(dimension, text, /^/, steps ? [steps] : []);
      }
    };
    await each((items) => `tag ${items()} add ${old}`);
    const result = await run();
    await then((command) => each(command, `tag=!${old}`));
    await each(() => `tag @e[type=item,tag=${old}] remove ${old}`);
    return result;
  }

  /** In items, since stacks that lie together merge. */
  private async count(edit: Edit): Promise<number> {
    const steps = [`as @e[type=item,tag=${tagOf(edit)}]`];
    for (const field of ['count', 'Count']) {
      const reply = await this.commands.run(OVERWORLD, `data get entity @s Item.${field}`, /^/, steps);
      const counts = [...reply.matchAll(/has the following entity data: (\d+)/g)].map(([, count]) => Number(count));
      if (counts.length > 0) return counts.reduce((sum, count) => sum + count);
    }
    return 0;
  }
}
