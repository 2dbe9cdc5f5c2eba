import { blockPredicate } from '../arguments/blocks.ts';
import { blockPosition, dimension, loadedBlockPosition } from '../arguments/coordinates.ts';
import { dataHolders } from '../arguments/data-holders.ts';
import { entitiesOrNone } from '../arguments/entities.ts';
import { nbtPath } from '../arguments/nbt.ts';
import { constant, inRange, readRange } from '../arguments/primitives.ts';
import { objective, scoreHolders } from '../arguments/scores.ts';
import type { Call } from '../dispatcher/call.ts';
import type { CommandTree, Path } from '../dispatcher/command-tree.ts';
import { fail } from '../syntax/command-error.ts';
import { chunkOf } from '../world/position.ts';
import { compareBlocks } from './compare-blocks.ts';

/** A condition that gives a number is one whose feedback has a count. */
type Condition = [Path, (call: Call) => boolean | number];

const COMPARISONS: Record<string, (a: number, b: number) => boolean> = {
  '=': (a, b) => a === b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};
const entities = entitiesOrNone('entities');
const pos = loadedBlockPosition('pos');
const corners = [loadedBlockPosition('start'), loadedBlockPosition('end'), loadedBlockPosition('destination')] as const;
const anyPos = blockPosition('pos');
const block = blockPredicate('block');
const path = nbtPath('path');
const range = constant('range', 'minecraft:int_range', (reader) => readRange(reader, 'int'));
const target = [scoreHolders('target', false), objective('targetObjective')] as const;
const source = [scoreHolders('source', false), objective('sourceObjective')] as const;

function scoreOf(call: Call, [holders, scores]: typeof target): number | undefined {
  const [{ holder }] = call.get(holders);
  return call.get(scores).scores.get(holder)?.value;
}

const CONDITIONS: Condition[] = [
  [['entity', entities], (call) => call.get(entities).length],
  [['block', pos, block], (call) => call.get(block)(call.source.dimension, call.get(pos))],
  [['loaded', anyPos], (call) => call.source.dimension.hasEntitiesLoaded(chunkOf(call.get(anyPos)))],
  [['dimension', dimension], (call) => call.get(dimension) === call.source.dimension],
  [['score', ...target, 'matches', range], (call) => inRange(scoreOf(call, target), call.get(range))],
  ...Object.entries(COMPARISONS).map(([sign, compare]): Condition => [
    ['score', ...target, sign, ...source],
    (call) => {
      const [a, b] = [scoreOf(call, target), scoreOf(call, source)];
      return a !== undefined && b !== undefined && compare(a, b);
    },
  ]),
  ...dataHolders('source').map(([holder, open]): Condition => [
    ['data', ...holder, path],
    (call) => call.get(path).find(open(call).data).length,
  ]),
];

/** `execute if` and `execute unless`, both as a step and as the end of a command. */
export function addConditions(tree: CommandTree): void {
  addComparisons(tree);
  for (const [words, test] of CONDITIONS) {
    for (const [keyword, wanted] of [
      ['if', true],
      ['unless', false],
    ] as const) {
      const command = ['execute', keyword, ...words];
      tree.redirect(command, ['execute'], {
        forks: true,
        modify: (call) => (Boolean(test(call)) === wanted ? [call.source] : []),
      });
      tree.add(command, (call) => {
        const outcome = test(call);
        const counts = typeof outcome === 'number' && outcome > 0 ? [outcome] : [];
        const suffix = counts.length > 0 ? '_count' : '';
        if (Boolean(outcome) !== wanted) fail(`commands.execute.conditional.fail${suffix}`, ...counts);
        call.reply(`commands.execute.conditional.pass${suffix}`, ...counts);
        return counts[0] ?? 1;
      });
    }
  }
}

/** Unlike the other counts, that of `blocks` can be 0 and still pass. */
function addComparisons(tree: CommandTree): void {
  for (const mode of ['all', 'masked']) {
    const compare = (call: Call): number | undefined =>
      compareBlocks(
        call.source.dimension,
        [call.get(corners[0]), call.get(corners[1]), call.get(corners[2])],
        mode === 'masked',
      );
    for (const keyword of ['if', 'unless']) {
      const command = ['execute', keyword, 'blocks', ...corners, mode];
      const passes = (count: number | undefined): boolean => (count !== undefined) === (keyword === 'if');
      tree.redirect(command, ['execute'], {
        forks: true,
        modify: (call) => (passes(compare(call)) ? [call.source] : []),
      });
      tree.add(command, (call) => {
        const count = compare(call);
        const [suffix, ...counts] = count === undefined ? [''] : ['_count', count];
        if (!passes(count)) fail(`commands.execute.conditional.fail${suffix}`, ...counts);
        call.reply(`commands.execute.conditional.pass${suffix}`, ...counts);
        return count ?? 1;
      });
    }
  }
}
