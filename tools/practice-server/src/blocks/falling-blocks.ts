import { scatter } from '../entities/dropped-items.ts';
import { Entity, type EntityHost } from '../entities/entity.ts';
import { move } from '../entities/physics.ts';
import { fullId, own, shortId } from '../game/version.ts';
import { plainStack } from '../items/item-stack.ts';
import { child, compound, string, stringOf } from '../nbt/tag.ts';
import { AIR } from '../world/chunk.ts';
import type { Dimension } from '../world/dimension.ts';
import { blockAt, type Position } from '../world/position.ts';
import { beside } from '../world/sides.ts';
import { changeBlock } from './block-updates.ts';

/** With this many entities in the world, blocks wait their turn to fall. */
const CROWDED = 2000;

export function startFalling(game: EntityHost, dimension: Dimension, at: Position): void {
  const { falls, name } = dimension.traits(at);
  if (!falls || !dimension.traits(beside(at, 'down')).replaceable) return;
  if (game.entities.size >= CROWDED) return dimension.schedule.add(at, game.level.gameTime + 20);
  const entity = new Entity(game, 'falling_block', dimension, { x: at.x + 0.5, y: at.y, z: at.z + 0.5 });
  entity.otherData = compound({ BlockState: compound({ Name: string(fullId(name)) }) });
  game.entities.add(entity);
  changeBlock(dimension, at, AIR);
}

export function fallingBlockOf({ otherData, game }: Entity): { name: string; defaultState: number } | undefined {
  const name = stringOf(child(child(otherData, 'BlockState'), 'Name')) ?? 'sand';
  return own(game.version.data.blocksByName, shortId(name));
}

/** It becomes a block again where it lands, or an item if a torch or a slab is in the way. */
export function tickFallingBlock(entity: Entity): void {
  const { dimension, game } = entity;
  move(entity, { gravity: 0.04, drag: 0.98, grip: 0.7 });
  if (!entity.onGround) return;
  game.entities.delete(entity);
  const [at, block] = [blockAt({ ...entity.position, y: entity.position.y + 0.001 }), fallingBlockOf(entity)];
  if (!block) return;
  if (dimension.traits(at).replaceable) changeBlock(dimension, at, block.defaultState);
  else if (game.version.data.itemsByName[block.name]) scatter(game, dimension, at, plainStack(block.name));
}
