import { blockPredicate, type BlockTest } from '../arguments/blocks.ts';
import { blockPosition, dimension } from '../arguments/coordinates.ts';
import { cloneBlocks, type Region, regionBetween } from '../blocks/cloning.ts';
import type { Argument } from '../dispatcher/argument.ts';
import type { Call } from '../dispatcher/call.ts';
import type { CommandTree, Path } from '../dispatcher/command-tree.ts';
import { fail } from '../syntax/command-error.ts';
import type { Dimension } from '../world/dimension.ts';
import { chunkOf, type Position } from '../world/position.ts';

const begin = blockPosition('begin');
const end = blockPosition('end');
const destination = blockPosition('destination');
const sourceDimension = { ...dimension, name: 'sourceDimension' };
const targetDimension = { ...dimension, name: 'targetDimension' };
const filter = blockPredicate('filter');

const MASKS: [Path, (call: Call) => BlockTest | undefined][] = [
  [['replace'], () => undefined],
  [['masked'], () => (where, at) => !where.traits(at).isAir],
  [['filtered', filter], (call) => call.get(filter)],
];

export function addCloneCommand(tree: CommandTree): void {
  for (const from of [[], ['from', sourceDimension]]) {
    for (const to of [[], ['to', targetDimension]]) {
      for (const strict of tree.version.atLeast('1.21.5') ? [false, true] : [false]) {
        const start = ['clone', ...from, begin, end, ...to, destination, ...(strict ? ['strict'] : [])];
        tree.add(start, (call) => clone(call, strict, 'normal'));
        for (const [mask, test] of MASKS) {
          tree.add([...start, ...mask], (call) => clone(call, strict, 'normal', test(call)));
          for (const mode of ['force', 'move', 'normal'])
            tree.add([...start, ...mask, mode], (call) => clone(call, strict, mode, test(call)));
        }
      }
    }
  }
}

function clone(call: Call, strict: boolean, mode: string, test?: BlockTest): number {
  const from = call.optional(sourceDimension) ?? call.source.dimension;
  const to = call.optional(targetDimension) ?? call.source.dimension;
  const loaded = (where: Dimension, argument: Argument<Position>): Position => {
    const at = call.get(argument);
    if (!where.isLoaded(chunkOf(at))) fail('argument.pos.unloaded');
    return where.contains(at) ? at : fail('argument.pos.outofworld');
  };
  const { low, high, volume } = regionBetween(loaded(from, begin), loaded(from, end));
  const corner = loaded(to, destination);
  const offset = { x: corner.x - low.x, y: corner.y - low.y, z: corner.z - low.z };
  const overlaps = (['x', 'y', 'z'] as const).every((axis) => Math.abs(offset[axis]) <= high[axis] - low[axis]);
  if (mode === 'normal' && from === to && overlaps) fail('commands.clone.overlap');
  const limit = Number(call.game.rule('commandModificationBlockLimit'));
  if (volume > limit) fail('commands.clone.toobig', limit, volume);
  const target = { low: corner, high: { x: high.x + offset.x, y: high.y + offset.y, z: high.z + offset.z } };
  if (!isLoaded(from, { low, high }) || !isLoaded(to, target)) fail('argument.pos.unloaded');

  const count = cloneBlocks({ from, to, low, high, offset, test, strict, move: mode === 'move' });
  if (count === 0) fail('commands.clone.failed');
  call.report('commands.clone.success', count);
  return count;
}

function isLoaded(where: Dimension, { low, high }: Region): boolean {
  for (let x = low.x >> 4; x <= high.x >> 4; x++)
    for (let z = low.z >> 4; z <= high.z >> 4; z++) if (!where.isLoaded([x, z])) return false;
  return true;
}
