import { Failure } from '@lodewright/contracts';
import type * as tools from '@lodewright/tools';
import { blockNamesOf, listOf } from '../client/ids.ts';
import { exploreLeg, nowAndThen } from '../gathering/exploring.ts';
import { flatDistance, textOf } from '../geometry/point.ts';
import { defineJob } from '../job/define-job.ts';
import { nearestBlocks } from '../senses/finding.ts';

export const explore = defineJob<typeof tools.explore>((job, { distance, find = [] }) => {
  const { body } = job;
  const names = blockNamesOf(body.bot, find);
  const sighted = (): ReturnType<typeof nearestBlocks> => (names.length > 0 ? nearestBlocks(body, names, 128, 1) : []);
  const way = job.keep('explore', { walked: 0 });
  return async (task) => {
    let last = body.feet;
    const isFound = nowAndThen(() => sighted().length > 0);
    const isOver = (): boolean => {
      [way.walked, last] = [way.walked + flatDistance(last, body.feet), body.feet];
      job.progress('exploring', Math.min(distance, Math.round(way.walked)), distance);
      return way.walked >= distance || isFound();
    };
    while (!isOver()) await exploreLeg(job, task, isOver);
    await task.race(job.mapping.update());

    const [block] = sighted();
    if (block) return `Found ${block.name} at ${textOf(block)}, after ${Math.round(way.walked)} blocks.`;
    if (names.length === 0) return `Explored for ${Math.round(way.walked)} blocks.`;
    throw new Failure(
      'not_in_view',
      `The bot saw no ${listOf(names)} in ${Math.round(way.walked)} blocks. Explore farther.`,
    );
  };
});
