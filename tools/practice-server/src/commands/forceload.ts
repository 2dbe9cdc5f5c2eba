import { columnPosition } from '../arguments/coordinates.ts';
import type { Call } from '../dispatcher/call.ts';
import { type CommandTree, OPTIONAL } from '../dispatcher/command-tree.ts';
import { fail } from '../syntax/command-error.ts';
import { chunkKey, chunkOf, chunkOfKey, isSpawnable } from '../world/position.ts';

const MAX_CHUNKS = 256;
const from = columnPosition('from');
const to = columnPosition('to');
const pos = columnPosition('pos');

const shown = (key: string): string => `[${key.replace(',', ', ')}]`;

export function addForceloadCommand(tree: CommandTree): void {
  tree.add(['forceload add', from, OPTIONAL, to], (call) => change(call, 'added'));
  tree.add(['forceload remove', from, OPTIONAL, to], (call) => change(call, 'removed'));

  tree.add(['forceload remove all'], (call) => {
    call.source.dimension.forced.clear();
    call.report('commands.forceload.removed.all', call.source.dimension.id);
    return 0;
  });

  tree.add(['forceload query'], (call) => {
    const { id, forced } = call.source.dimension;
    const listed = [...forced].map(shown).join(', ');
    if (forced.size === 0) fail('commands.forceload.added.none', id);
    if (forced.size === 1) call.reply('commands.forceload.list.single', id, listed);
    else call.reply('commands.forceload.list.multiple', forced.size, id, listed);
    return forced.size;
  });

  tree.add(['forceload query', pos], (call) => {
    const { id, forced } = call.source.dimension;
    const key = chunkKey(...chunkOf(call.get(pos)));
    if (!forced.has(key)) fail('commands.forceload.query.failure', shown(key), id);
    call.reply('commands.forceload.query.success', shown(key), id);
    return 1;
  });
}

function change(call: Call, verb: 'added' | 'removed'): number {
  const { dimension } = call.source;
  const { id, forced } = dimension;
  const [a, b] = [call.get(from), call.optional(to) ?? call.get(from)];
  if (!isSpawnable(a) || !isSpawnable(b)) fail('argument.pos.outofworld');
  const low = chunkOf({ x: Math.min(a.x, b.x), y: 0, z: Math.min(a.z, b.z) });
  const high = chunkOf({ x: Math.max(a.x, b.x), y: 0, z: Math.max(a.z, b.z) });
  const area = (high[0] - low[0] + 1) * (high[1] - low[1] + 1);
  if (area > MAX_CHUNKS) fail('commands.forceload.toobig', MAX_CHUNKS, area);

  const changed: string[] = [];
  for (let x = low[0]; x <= high[0]; x++) {
    for (let z = low[1]; z <= high[1]; z++)
      if (forced.has(chunkKey(x, z)) === (verb === 'removed')) changed.push(chunkKey(x, z));
  }
  if (verb === 'added' && call.game.pause.isOn)
    for (const key of changed) if (!dimension.isLoaded(chunkOfKey(key))) dimension.awaitingEntities.add(key);
  for (const key of changed) forced[verb === 'added' ? 'add' : 'delete'](key);
  const first = changed[0] ?? fail(`commands.forceload.${verb}.failure`);
  if (changed.length === 1) call.report(`commands.forceload.${verb}.single`, shown(first), id);
  else
    call.report(
      `commands.forceload.${verb}.multiple`,
      changed.length,
      id,
      shown(chunkKey(...low)),
      shown(chunkKey(...high)),
    );
  return changed.length;
}
