import type { BookData, Drop } from '@lodewright/crafting';
import { z } from 'zod';
import { conditionList, lootTable, modifierList, UnknownLoot, unknownLoot } from '../drops/loot-format.ts';
import { dropsOf, type LootFiles } from '../drops/loot-table.ts';
import { applyToolTags } from '../drops/tools.ts';
import { EXTRA_MOB_DROPS, fallbackBlocks, fallbackMobs } from '../fallback/drops.ts';
import { gridRecipes } from '../fallback/grid-recipes.ts';
import { fallbackItemTags } from '../fallback/item-tags.ts';
import { fallbackLoaderTags } from '../fallback/loader-tags.ts';
import { stationRecipes } from '../fallback/station-recipes.ts';
import { nearestDataVersion, readGameData } from '../minecraft-data.ts';
import type { Selection } from '../packs/archive.ts';
import { parsePackJson } from '../packs/pack-json.ts';
import type { Pack, ServerPacks } from '../packs/packs.ts';
import { Tags } from '../recipes/tags.ts';
import { fuelsOf, REMAINDERS } from './item-facts.ts';
import { DATA_FILE, PackData, type Reason } from './pack-data.ts';

export const BOOK_FILES: Selection = { read: (path) => DATA_FILE.test(path) };

const REASONS: Record<Reason, string> = {
  broken: "not valid JSON, or not in the game's format",
  'unknown type': 'a recipe type that is not known',
  'empty tag': 'a recipe whose tag is empty or missing',
  'unknown loot': 'a loot table that is not understood, so its drops may differ',
};

export interface Built {
  data: BookData;
  itemTags: Tags;
  /** The packs and files behind the warnings. Their names are the admin's text, and not for a model's eyes. */
  details: string[];
}

/**
 * The book of a server's packs. Without its jar, they lie over minecraft-data's recipes, unless they are to stand `alone`.
 */
export function buildBook(
  { packs, jarVersion, warnings }: ServerPacks,
  gameVersion: string | undefined,
  { alone = false } = {},
): Built {
  const version = nearestDataVersion(jarVersion ?? gameVersion);
  const rows = readGameData<{ id: number; name: string; stackSize: number }[]>(version, 'items') ?? [];
  const names = new Map(rows.map(({ id, name }) => [id, name]));
  const items = new Set(names.values());
  const hasJar = packs.some(
    ({ kind, paths }) => kind === 'server' && paths.some((path) => /^data\/minecraft\/recipes?\//.test(path)),
  );

  const itemTags = hasJar ? new Tags() : fallbackItemTags(items);
  if (lacksLoaderTags(packs)) for (const [tag, values] of fallbackLoaderTags(items)) itemTags.add(tag, { values });
  const vanilla = hasJar || alone ? [] : [...gridRecipes(version, names, itemTags), ...stationRecipes(items)];
  const own = new PackData(packs, itemTags);
  const taken = new Set<string>();
  const kept = vanilla.flatMap((recipe) => {
    // An item that is both crafted and smelted, such as lime dye, would have one id twice.
    const id = taken.has(recipe.id) ? `${recipe.id}_from_${recipe.kind}` : recipe.id;
    taken.add(id);
    return (!own.recipeFiles.has(id) && itemTags.resolve({ ...recipe, id })) || [];
  });
  const recipes = [...kept, ...own.recipes()];

  const blocks = fallbackBlocks(version, names);
  const mobs = fallbackMobs(version, items);
  const known = { blocks: new Set(blocks.keys()), items };
  for (const [id, drops] of lootOf(own)) {
    const [, namespace = '', folder, name] = /^(.+:)?(blocks|entities)\/([^/]+)$/.exec(id) ?? [];
    if (folder === 'blocks') blocks.set(namespace + name, { ...blocks.get(namespace + name), drops });
    if (folder === 'entities') mobs.set(namespace + name, drops);
  }
  for (const [mob, extra] of Object.entries(EXTRA_MOB_DROPS)) {
    const drops = mobs.get(mob) ?? [];
    const lacking = extra.filter(({ item }) => items.has(item) && !drops.some((drop) => drop.item === item));
    if (lacking.length > 0) mobs.set(mob, [...drops, ...lacking]);
  }
  applyToolTags(blocks, own.blockTags, known);

  const skipped = Object.entries(own.skipped).filter(([, ids]) => ids.length > 0) as [Reason, string[]][];
  const data: BookData = {
    source: hasJar ? 'jar' : alone ? 'datapack' : 'minecraft-data',
    version: jarVersion ?? version,
    warnings: [
      ...(warnings.length > 0 ? [`Skipped ${warnings.length} of the jars and packs: they cannot be read.`] : []),
      ...skipped.map(([reason, ids]) => `Skipped ${ids.length} of the files: ${REASONS[reason]}.`),
    ],
    recipes,
    items: Object.fromEntries(rows.flatMap(({ name, stackSize }) => (name === 'air' ? [] : [[name, stackSize]]))),
    remainders: REMAINDERS,
    fuels: fuelsOf(itemTags),
    blocks: Object.fromEntries(blocks),
    mobs: Object.fromEntries(mobs),
  };
  const details = [
    ...warnings,
    ...skipped.flatMap(([reason, ids]) => ids.map((id) => `Skipped ${id}: ${REASONS[reason]}.`)),
  ];
  return { data, itemTags, details };
}

/** A table that is not understood gives nothing, so its block or mob keeps what minecraft-data says of it. */
function lootOf({ lootFiles, predicateFiles, modifierFiles, skipped }: PackData): [id: string, drops: Drop[]][] {
  const reader = <Content>(source: Map<string, Buffer>, schema: z.ZodType<Content>) => {
    const parsed = new Map<string, Content | undefined>();
    return (id: string): Content | undefined => {
      if (!source.has(id)) return undefined;
      if (!parsed.has(id)) parsed.set(id, parsePackJson(source.get(id), schema));
      return parsed.get(id) ?? unknownLoot();
    };
  };
  const files: LootFiles = {
    table: reader(lootFiles, lootTable),
    predicate: reader(predicateFiles, conditionList),
    modifier: reader(modifierFiles, modifierList),
  };
  return [...lootFiles].flatMap(([id, file]): [string, Drop[]][] => {
    try {
      return [[id, dropsOf(files.table(id) ?? unknownLoot(), files)]];
    } catch (error) {
      if (!(error instanceof UnknownLoot)) throw error;
      skipped[parsePackJson(file, z.object({})) ? 'unknown loot' : 'broken'].push(id);
      return [];
    }
  });
}

/** Forge's tags are in its own jar, and Fabric's in a part of Fabric API. */
function lacksLoaderTags(packs: Pack[]): boolean {
  const hasMod = packs.some(({ kind, name }) => kind !== 'server' && /\.jar$/i.test(name));
  return hasMod && !packs.some(({ name }) => /forge-.*-universal\.jar$|fabric-convention-tags/.test(name));
}
