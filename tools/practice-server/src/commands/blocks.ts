import { type BlockInput, blockPredicate, blockState, type BlockTest } from '../arguments/blocks.ts';
import { loadedBlockPosition } from '../arguments/coordinates.ts';
import { breakBlock, changeBlock } from '../blocks/block-updates.ts';
import { regionBetween } from '../blocks/cloning.ts';
import type { Call } from '../dispatcher/call.ts';
import type { CommandTree } from '../dispatcher/command-tree.ts';
import { fail } from '../syntax/command-error.ts';
import { AIR } from '../world/chunk.ts';
import type { Position } from '../world/position.ts';

const pos = loadedBlockPosition('pos');
const from = loadedBlockPosition('from');
const to = loadedBlockPosition('to');
const filter = blockPredicate('filter');

export function addBlockCommands(tree: CommandTree): void {
  // `strict` skips the updates of neighbouring blocks.
  const modes = ['replace', 'keep', 'destroy', ...(tree.version.atLeast('1.21.5') ? ['strict'] : [])];

  tree.add(['setblock', pos, blockState], (call) => setBlock(call, 'replace'));
  for (const mode of modes) tree.add(['setblock', pos, blockState, mode], (call) => setBlock(call, mode));

  const start = ['fill', from, to, blockState];
  tree.add(start, (call) => fill(call, 'replace'));
  tree.add([...start, 'replace', filter], (call) => fill(call, 'replace', call.get(filter)));
  for (const mode of [...modes, 'hollow', 'outline']) {
    tree.add([...start, mode], (call) => fill(call, mode));
    if (tree.version.atLeast('1.21.5') && mode !== 'replace' && mode !== 'keep') {
      tree.add([...start, 'replace', filter, mode], (call) => fill(call, mode, call.get(filter)));
    }
  }
}

function place({ source: { dimension } }: Call, at: Position, { state, data }: BlockInput, mode: string): boolean {
  if (mode === 'keep' && dimension.state(at) !== AIR) return false;
  const destroyed = mode === 'destroy' && breakBlock(dimension, at);
  return (
    (mode === 'strict' ? dimension.setBlock(at, state, data) : changeBlock(dimension, at, state, data)) || destroyed
  );
}

function setBlock(call: Call, mode: string): number {
  const at = call.get(pos);
  if (!place(call, at, call.get(blockState), mode)) fail('commands.setblock.failed');
  call.report('commands.setblock.success', at.x, at.y, at.z);
  return 1;
}

function fill(call: Call, mode: string, test?: BlockTest): number {
  const { low, high, volume } = regionBetween(call.get(from), call.get(to));
  const block = call.get(blockState);
  const limit = Number(call.game.rule('commandModificationBlockLimit'));
  if (volume > limit) fail('commands.fill.toobig', limit, volume);

  let filled = 0;
  for (let z = low.z; z <= high.z; z++) {
    for (let y = low.y; y <= high.y; y++) {
      for (let x = low.x; x <= high.x; x++) {
        const inside = x > low.x && x < high.x && y > low.y && y < high.y && z > low.z && z < high.z;
        if ((inside && mode === 'outline') || test?.(call.source.dimension, { x, y, z }) === false) continue;
        if (place(call, { x, y, z }, inside && mode === 'hollow' ? { state: AIR } : block, mode)) filled++;
      }
    }
  }
  if (filled === 0) fail('commands.fill.failed');
  call.report('commands.fill.success', filled);
  return filled;
}
