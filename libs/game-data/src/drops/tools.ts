import type { BlockFacts, ToolClass } from '@lodewright/crafting';
import type { Tags } from '../recipes/tags.ts';

export const TOOL_CLASSES: ToolClass[] = ['pickaxe', 'axe', 'shovel', 'hoe'];

/** Weakest first, with the level of each. */
const MATERIALS = Object.entries({ wooden: 0, golden: 0, stone: 1, copper: 1, iron: 2, diamond: 3, netherite: 4 });
const LEVEL_TAGS = ['needs_stone_tool', 'needs_iron_tool', 'needs_diamond_tool'];

export function weakestFirst(tools: string[]): string[] {
  const rank = (tool: string): number => MATERIALS.findIndex(([material]) => tool.startsWith(`${material}_`));
  return tools.toSorted((a, b) => rank(a) - rank(b));
}

/**
 * Sets tool classes and levels from block tags. Whether a block needs a tool at all is in the game's code: for a block that
 * minecraft-data lacks, we take it that one does if it has a level or is dug with a pickaxe.
 */
export function applyToolTags(
  blocks: Map<string, BlockFacts>,
  tags: Tags,
  known: { blocks: Set<string>; items: Set<string> },
): void {
  const classes = new Map(
    TOOL_CLASSES.flatMap((name) => tags.members(`mineable/${name}`).map((id) => [id, name] as const)),
  );
  const levels = new Map(LEVEL_TAGS.flatMap((tag, index) => tags.members(tag).map((id) => [id, index + 1] as const)));
  for (const [id, facts] of blocks) {
    if (!classes.has(id) && !levels.has(id)) continue;
    const toolClass = classes.get(id) ?? facts.toolClass;
    const needsTool = known.blocks.has(id) ? facts.tools !== undefined : levels.has(id) || toolClass === 'pickaxe';
    const tools = MATERIALS.filter(([, level]) => level >= (levels.get(id) ?? 0))
      .map(([material]) => `${material}_${toolClass}`)
      .filter((tool) => known.items.has(tool));
    blocks.set(id, { ...facts, toolClass, ...(needsTool && tools.length > 0 && { tools }) });
  }
}
