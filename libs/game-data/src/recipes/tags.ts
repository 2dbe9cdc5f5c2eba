import type { Recipe } from '@lodewright/crafting';
import { z } from 'zod';
import { idOrTagField } from './ids.ts';

export const tagFile = z.object({
  replace: z.boolean().optional(),
  values: z.array(z.union([idOrTagField, z.object({ id: idOrTagField }).transform(({ id }) => id)])),
  /** Forge's and NeoForge's. */
  remove: z.array(idOrTagField).optional().catch(undefined),
});

/** The tags of one registry. An entry is an id, or `#` and another tag. */
export class Tags {
  private readonly entries: Map<string, string[]>;
  private readonly resolved = new Map<string, string[]>();

  constructor(entries: Iterable<[string, string[]]> = []) {
    this.entries = new Map(entries);
  }

  add(tag: string, { values, replace, remove = [] }: z.output<typeof tagFile>): void {
    const entries = [...((!replace && this.entries.get(tag)) || []), ...values];
    this.entries.set(
      tag,
      entries.filter((entry) => !remove.includes(entry)),
    );
    this.resolved.clear();
  }

  replacing(tags: Iterable<[string, string[]]>): Tags {
    return new Tags([...this.entries, ...tags]);
  }

  /** Nested to any depth. A tag that holds itself does no harm. */
  members(tag: string): string[] {
    let members = this.resolved.get(tag);
    if (!members) {
      const found = new Set([`#${tag}`]);
      for (const entry of found) {
        if (entry.startsWith('#')) for (const inner of this.entries.get(entry.slice(1)) ?? []) found.add(inner);
      }
      members = [...found].filter((entry) => !entry.startsWith('#'));
      this.resolved.set(tag, members);
    }
    return members;
  }

  /** The recipe with items in place of its tags. Undefined if a cell then accepts nothing. */
  resolve(recipe: Recipe): Recipe | undefined {
    const cells = recipe.cells.map((cell) => {
      const items = cell.map((entry) => (entry.startsWith('#') ? this.members(entry.slice(1)) : [entry]));
      // Cells of one tag share its list.
      return items.length === 1 ? items[0]! : [...new Set(items.flat())];
    });
    const isWhole = cells.every((items, cell) => items.length > 0 || recipe.cells[cell]?.length === 0);
    return isWhole ? { ...recipe, cells } : undefined;
  }
}
