import type { Recipe } from '@lodewright/crafting';
import { readGameData } from '../minecraft-data.ts';
import type { Tags } from '../recipes/tags.ts';

interface Variant {
  inShape?: (number | null)[][];
  ingredients?: number[];
  result: { id: number; count: number };
}

/** A variant as a pattern of numbered materials, so that variants of one recipe share their pattern. */
interface Draft {
  pattern: number[];
  width?: number;
  count: number;
  materials: string[][];
}

const WIDE_TAGS = ['planks', 'wooden_slabs', 'logs'];

/** minecraft-data lists a recipe once for each material. This joins them again, so that materials can be mixed. */
export function gridRecipes(version: string, names: Map<number, string>, tags: Tags): Recipe[] {
  return Object.entries(readGameData<Record<string, Variant[]>>(version, 'recipes') ?? {}).flatMap(([id, variants]) => {
    const item = names.get(Number(id));
    if (!item || item === 'air') return [];
    const drafts = variants.map((variant) => draftOf(variant, names));
    const joined = join(drafts.map((draft) => widen(item, draft, drafts, tags)));
    const ids = new Set<string>();
    return joined
      .sort((a, b) => Number(!a.width) - Number(!b.width))
      .map(({ pattern, width, count, materials }): Recipe => {
        const from = `${item}_from_${materials[0]?.[0]?.replace('#', '')}`;
        const id = [item, from].find((name) => !ids.has(name)) ?? `${from}_${ids.size}`;
        ids.add(id);
        return {
          id,
          ...(width ? { kind: 'shaped', width, height: pattern.length / width } : { kind: 'shapeless' }),
          cells: pattern.map((material) => materials[material] ?? []),
          output: { item, count },
        };
      });
  });
}

function draftOf({ inShape: rows, ingredients = [], result }: Variant, names: Map<number, string>): Draft {
  // The spyglass comes with empty columns at its sides, which the game drops.
  const filled = rows?.flatMap((row) => row.flatMap((id, column) => (id === null ? [] : [column]))) ?? [];
  const inShape = rows?.map((row) => row.slice(Math.min(...filled), Math.max(...filled) + 1));
  const cells = (inShape?.flat() ?? ingredients).map((id) => (id === null ? undefined : names.get(id)));
  const items = [...new Set(cells)].filter((item) => item !== undefined);
  const pattern = cells.map((item) => (item ? items.indexOf(item) : -1));
  return { pattern, width: inShape?.[0]?.length, count: result.count, materials: items.map((item) => [item]) };
}

const shapeOf = ({ pattern, width, count }: Draft): string => `${width} ${count} ${pattern.join()}`;

/** Puts tags back. From 1.21.2 the data often keeps only one of a tag's items. */
function widen(output: string, draft: Draft, all: Draft[], tags: Tags): Draft {
  const alike = all.filter((other) => shapeOf(other) === shapeOf(draft));
  const isDyeing =
    !draft.width && draft.materials.length === 2 && draft.materials.flat().some((item) => item.endsWith('_dye'));
  const materials = draft.materials.map(([item = ''], index) => {
    const wood = output.replace(/_planks$/, '');
    const logs = [`${wood}_logs`, `${wood}_stems`, `${wood}_blocks`].find((tag) => tags.members(tag).includes(item));
    if (logs && wood !== output) return [`#${logs}`];
    const used = new Set(alike.flatMap(({ materials }) => materials[index] ?? []));
    const wide = used.size >= 3 && WIDE_TAGS.find((tag) => [...used].every((one) => tags.members(tag).includes(one)));
    if (wide) return [`#${wide}`];
    if (item === 'coal' && /^(campfire|fire_charge|(soul_|copper_)?torch)$/.test(output)) return ['coal', 'charcoal'];
    const dyed =
      isDyeing &&
      ['wool', 'beds', 'wool_carpets']
        .map((tag) => tags.members(tag))
        .find((members) => members.includes(item) && members.includes(output));
    return dyed ? dyed.filter((other) => other !== output) : [item];
  });
  return { ...draft, materials };
}

/** Joins drafts that differ in one material. Two that differ in more are separate recipes. */
function join(drafts: Draft[]): Draft[] {
  const most = Math.max(...drafts.map(({ materials }) => materials.length));
  for (let index = 0; index < most; index++) {
    const groups = new Map<string, Draft>();
    for (const draft of drafts) {
      const key = `${shapeOf(draft)} ${draft.materials.toSpliced(index, 1).join(' ')}`;
      const before = groups.get(key)?.materials[index] ?? [];
      const materials = draft.materials.map((items, at) =>
        at === index ? [...new Set([...before, ...items])] : items,
      );
      groups.set(key, { ...draft, materials });
    }
    drafts = [...groups.values()];
  }
  return drafts;
}
