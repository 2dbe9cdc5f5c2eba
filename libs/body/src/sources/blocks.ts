import { Miner } from '../gathering/miner.ts';
import { belongings } from '../hands/inventory.ts';
import { isOfTree } from '../property/gathering-rules.ts';
import type { Found } from '../terrain/block-search.ts';
import type { SourceFactory } from './source.ts';

const RADIUS = 160;

export const blocks: SourceFactory = (job) => {
  const { body } = job;
  const miner = new Miner(job);
  const search = { radius: RADIUS, accept: (block: Found) => isOfTree(body, block) };
  return {
    from: 'block',
    nearby: (wanted) =>
      wanted.blocks
        .flatMap((name) => miner.candidates({ ...search, blocks: [name] }, 1))
        .map(({ name, distance }) => [name, distance]),
    find(step) {
      if (step.action !== 'gather') return {};
      const has = (): number => belongings(body)[step.item] ?? 0;
      const wanted = has() + step.count;
      const known = step.blocks.filter((name) => name in body.bot.registry.blocksByName);
      const order = { ...search, blocks: known, items: [step.item], missing: () => wanted - has() };
      const [at] = miner.candidates(order, 1);
      return { found: at && { at, fetch: (task) => miner.mine(task, order) }, left: miner.left };
    },
  };
};
