import type { Refusal } from './refusal.ts';

/** They run commands, or load blocks that may. The last is the minecart's old id, which the game still upgrades. */
const CARRIERS =
  /^(?:(?:chain_|repeating_)?command_block|command_block_minecart|structure_block|jigsaw|test_instance_block|commandblock_minecart)(?:$|[[{])/;

/** The game reads `:stone` as `minecraft:stone` too. */
export function withoutGameNamespace(id: string): string {
  return id.replace(/^(?:minecraft)?:/i, '');
}

/** For a block, item or entity type that is about to be made. A block's states may follow its id. */
export function checkThing(id: string): Refusal | undefined {
  if (!CARRIERS.test(withoutGameNamespace(id.trim().toLowerCase()))) return undefined;
  return {
    rule: 'carrier',
    reason: 'Command blocks, their minecarts, and structure, jigsaw and test blocks can run commands past the gate.',
  };
}

/** The game's own loot tables, features and structures hold no commands. */
export function checkGenerator(id: string): Refusal | undefined {
  if (!withoutGameNamespace(id).includes(':')) return undefined;
  return {
    rule: 'unchecked-source',
    reason: "A datapack's or mod's loot table or structure cannot be checked. Use one of the game's own.",
  };
}

export function checkObjective(name: string): Refusal | undefined {
  if (!/^["']?lw_/i.test(name)) return undefined;
  return { rule: 'reserved', reason: "Objectives that start with lw_ are Lodewright's own. Use another name." };
}

/** For a storage or a boss bar. */
export function checkNamespace(id: string): Refusal | undefined {
  if (!/^lodewright:/i.test(id)) return undefined;
  return { rule: 'reserved', reason: "Storage and boss bars under lodewright: are Lodewright's own. Use another id." };
}
