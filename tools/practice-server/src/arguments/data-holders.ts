import type { Call } from '../dispatcher/call.ts';
import type { Path } from '../dispatcher/command-tree.ts';
import { loadEntityData } from '../entities/entity-data.ts';
import { compound, type Compound } from '../nbt/tag.ts';
import { dataOf } from '../players/player-data.ts';
import { fail } from '../syntax/command-error.ts';
import type { TextArgument } from '../text/text.ts';
import { loadedBlockPosition } from './coordinates.ts';
import { entity } from './entities.ts';
import { resourceId } from './primitives.ts';

/** Something whose NBT a command can read and write. */
export interface DataHolder {
  kind: 'block' | 'entity' | 'storage';
  /** How feedback names it. */
  label: TextArgument[];
  /** A copy, so that a command which fails halfway changes nothing. */
  data: Compound;
  write(data: Compound): void;
}

/** The three ways to name a holder, each as a part of a command and the function that opens it. */
export function dataHolders(name: string): [Path, (call: Call) => DataHolder][] {
  const [pos, target, storage] = [loadedBlockPosition(`${name}Pos`), entity(name), resourceId(name)];

  const openBlock = (call: Call): DataHolder => {
    const at = call.get(pos);
    const { dimension } = call.source;
    const data = structuredClone(dimension.blockEntity(at)) ?? fail('commands.data.block.invalid');
    return {
      kind: 'block',
      label: [at.x, at.y, at.z],
      data,
      write: (next) => dimension.setBlock(at, dimension.state(at), next),
    };
  };
  const openEntity = (call: Call): DataHolder => {
    const found = call.get(target);
    const write = (next: Compound): void =>
      found.type === 'player' ? fail('commands.data.entity.invalid') : loadEntityData(found, next);
    return { kind: 'entity', label: [found.displayName], data: dataOf(found), write };
  };
  const openStorage = (call: Call): DataHolder => {
    const id = call.get(storage);
    const all = call.game.level.storage;
    return {
      kind: 'storage',
      label: [id],
      data: structuredClone(all.get(id)) ?? compound(),
      write: (next) => all.set(id, next),
    };
  };

  return [
    [['entity', target], openEntity],
    [['block', pos], openBlock],
    [['storage', storage], openStorage],
  ];
}
