import type { IndexedBlock } from 'minecraft-data';
import type { Version } from '../game/version.ts';
import { blockEntityType } from '../world/block-entities.ts';
import { blockOf, propertiesOf, stateWith } from '../world/block-states.ts';
import type { Box } from '../world/box.ts';
import { blockTagsOf } from './block-tags.ts';

export type Fluid = 'water' | 'lava';
export type Properties = Record<string, string | undefined>;

/** What the rules need to know of one block state. */
export interface Traits {
  state: number;
  name: string;
  block: IndexedBlock;
  properties: Properties;
  /** What entities collide with, relative to the block's corner. */
  boxes: Box[];
  isCube: boolean;
  isAir: boolean;
  isLeaves: boolean;
  fluid: Fluid | undefined;
  /** Placing a block here overwrites it. */
  replaceable: boolean;
  climbable: boolean;
  falls: boolean;
  /** The type of its block entity, if it has one. */
  entityType: string | undefined;
}

const AIRS = /^(cave_|void_)?air$/;
const ALWAYS_WET = /^(water|bubble_column|kelp(_plant)?|(tall_)?seagrass)$/;
export const CLIMBABLE = /^(ladder|vine|scaffolding)$|_vines/;
const FALLING = /^((red_|suspicious_)?sand|(suspicious_)?gravel|dragon_egg)$|_concrete_powder$|anvil$/;

const known = new WeakMap<Version, Map<number, Traits>>();

export function traitsOf(state: number, version: Version): Traits {
  let states = known.get(version);
  if (!states) known.set(version, (states = new Map<number, Traits>()));
  let traits = states.get(state);
  if (!traits) states.set(state, (traits = describe(state, version)));
  return traits;
}

function describe(state: number, version: Version): Traits {
  const block = blockOf(state, version);
  const { name } = block;
  const properties = Object.fromEntries(propertiesOf(block, state));
  const { blocks, shapes } = version.data.blockCollisionShapes as unknown as {
    blocks: Record<string, number | number[]>;
    shapes: Record<number, Box[]>;
  };
  const shape = blocks[name] ?? 0;
  const boxes = shapes[typeof shape === 'number' ? shape : (shape[state - block.minStateId] ?? 0)] ?? [];
  const wet = ALWAYS_WET.test(name) || properties.waterlogged === 'true';
  return {
    state,
    name,
    block,
    properties,
    boxes,
    isCube: boxes.join() === '0,0,0,1,1,1',
    isAir: AIRS.test(name),
    isLeaves: name.endsWith('_leaves'),
    fluid: name === 'lava' ? 'lava' : wet ? 'water' : undefined,
    replaceable: blockTagsOf(version).get('replaceable')?.has(name) ?? false,
    climbable: CLIMBABLE.test(name),
    entityType: blockEntityType(block.name),
    falls: FALLING.test(name),
  };
}

/** A block's default state, changed by those of the properties that it has. */
export function stateNamed(version: Version, name: string, properties: Properties = {}): number {
  const block = version.data.blocksByName[name];
  if (!block) throw new RangeError(`No block is named ${name}`);
  const given = Object.entries(properties).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return stateWith(block, new Map(given));
}

export function altered(traits: Traits, changes: Properties): number {
  const all = Object.entries({ ...traits.properties, ...changes });
  return stateWith(traits.block, new Map(all.map(([name, value]) => [name, value ?? ''])));
}
