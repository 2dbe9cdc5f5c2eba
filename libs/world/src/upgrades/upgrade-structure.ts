import { cellOfEntity, DECORATIONS, type Point, type Structure } from '@lodewright/minecraft';
import type { Blocks } from '../blocks/block-states.ts';
import { upgradeBlock } from './blocks.ts';
import { upgradeEntity } from './entities.ts';
import type { Losses } from './losses.ts';
import { type Registry, Upgrade } from './versions.ts';

/** The server's version of the game. */
export interface Target {
  dataVersion: number;
  blocks: Blocks;
  items: Registry;
  enchantments: Registry;
}

/** A structure that the data version `from` saved, as the target would save it. Mobs and vehicles are left out. */
export function upgradeStructure(saved: Structure, from: number, target: Target, losses: Losses): Structure {
  const upgradeOf = (id: string, times: number, at: Point): Upgrade =>
    new Upgrade(from, target.dataVersion, target.items, target.enchantments, (why, { count = 1, ...more } = {}) =>
      losses.add({ id, why, at, ...more, count: count * times }),
    );
  const structure = saved.map(({ state, count, first }) =>
    upgradeBlock(state, target.blocks, upgradeOf(state.id, count, first)),
  );
  structure.entities = saved.entities.flatMap((entity) => {
    const upgrade = upgradeOf(entity.id, 1, cellOfEntity(entity));
    if (DECORATIONS.includes(entity.id)) return [upgradeEntity(entity, upgrade)];
    upgrade.lose('It was left out: of entities, only item frames, paintings, armour stands and displays are placed.');
    return [];
  });
  return structure;
}
