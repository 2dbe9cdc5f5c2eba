import { Failure } from '@lodewright/contracts';
import type { Body } from '../body/body.ts';
import { belongings } from '../hands/inventory.ts';
import { blockNamesOf, listOf } from '../client/ids.ts';
import { distance } from '../geometry/point.ts';
import { oreNote } from '../senses/finding.ts';
import type { Job } from '../job/job-context.ts';
import { Miner, requireTool } from '../gathering/miner.ts';

/** A block's own item counts too, since a tool with silk touch gives that. */
function dropsOf({ bot: { registry } }: Body, block: string): string[] {
  const drops = (registry.blocksByName[block]?.drops ?? []) as number[];
  return [...drops.flatMap((id) => registry.items[id]?.name ?? []), block];
}

export const collectBlocks: Job<{ blocks: string[]; count: number; radius: number }> = (run, input) => {
  const { body, before } = run;
  const named = blockNamesOf(body.bot, input.blocks);
  // Cobblestone is got from stone, and dirt from grass.
  const sources = body.bot.registry.blocksArray.filter(
    ({ name, defaultState }) =>
      body.terrain.ofState(defaultState).ground && dropsOf(body, name).some((item) => named.includes(item)),
  );
  const blocks = [...new Set([...named, ...sources.map(({ name }) => name)])];
  const items = [...new Set(named.flatMap((name) => dropsOf(body, name)))];
  const [miner, start] = [new Miner(run), run.keep('start', body.feet)];

  const gained = (): number => {
    const now = belongings(body);
    const total = items.reduce((sum, item) => sum + (now[item] ?? 0) - (before[item] ?? 0), 0);
    run.progress(`collecting ${listOf(named)}`, Math.min(Math.max(0, total), input.count), input.count);
    return total;
  };
  return async (task) => {
    if (body.bot.game.gameMode !== 'survival') {
      throw new Failure(
        'wrong_game_mode',
        `Blocks drop nothing for a bot in ${body.bot.game.gameMode} mode. Put it in survival.`,
      );
    }
    requireTool(body, blocks);
    body.reserved = Object.fromEntries(items.map((item) => [item, (before[item] ?? 0) + input.count]));
    await body.terrain.settles(task);
    const vein = {
      blocks,
      items,
      radius: Math.min(256, 2 * input.radius),
      accept: (found: { x: number; y: number; z: number }) => distance(found, start) <= input.radius,
      missing: () => input.count - gained(),
    };
    miner.candidates(vein, 1);
    if (miner.left) run.note(miner.left);
    if (await miner.mine(task, vein)) return `Collected ${gained()} from ${listOf(named)}.`;

    const got = `The bot got ${Math.max(0, gained())} of ${input.count}.`;
    if (miner.trouble) throw new Failure(miner.trouble.code, `${got} ${miner.trouble.message}`);
    const note = oreNote(body, blocks);
    if (note) run.note(note);
    throw new Failure(
      'not_enough',
      `${got} It sees no more ${listOf(named)} that it may mine within ${input.radius} blocks. ${miner.left ?? 'Raise radius, or use obtain, which explores.'}`,
    );
  };
};
