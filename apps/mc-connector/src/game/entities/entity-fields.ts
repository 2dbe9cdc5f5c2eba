import {
  componentToPlainText,
  itemsOf,
  numberOf,
  printableLine,
  storedComponent,
  stringOf,
  type Tag,
  tagAt,
} from '@lodewright/minecraft';
import { contentsOf, type Enchantment, enchantmentsOf } from './item-details.ts';

/** An anvil allows 50 characters; commands and creative mode allow any number. */
const MAX_NAME_LENGTH = 256;
/** A bundle's 64 items can all differ. */
const MAX_LISTED = 64;

export interface Item {
  id: string;
  count: number;
  customName?: string;
}

/** To a hundredth, which is all that a model can use. */
export function rounded(tag: Tag | undefined): number | undefined {
  const value = numberOf(tag);
  return value === undefined ? undefined : Math.round(value * 100) / 100 || 0;
}

export function positionOf(data: Tag): { x: number; y: number; z: number } | undefined {
  const [x, y, z] = itemsOf(tagAt(data, 'Pos')).map(rounded);
  return x === undefined || y === undefined || z === undefined ? undefined : { x, y, z };
}

export function nameOf(tag: Tag | undefined, version: string | undefined): string | undefined {
  return tag && printableLine(componentToPlainText(storedComponent(tag, version)).slice(0, MAX_NAME_LENGTH));
}

export interface CarriedItem extends Item {
  enchantments?: Enchantment[];
  contents?: CarriedItem[];
}

/** With its enchantments, and what it holds to a depth of one. */
export function carriedItemOf(
  tag: Tag | undefined,
  version: string | undefined,
  isInside = false,
): CarriedItem | undefined {
  const item = itemOf(tag, version);
  const enchantments = enchantmentsOf(tag).slice(0, MAX_LISTED);
  const contents = (isInside ? [] : contentsOf(tag).slice(0, MAX_LISTED)).flatMap(
    (inner) => carriedItemOf(inner, version, true) ?? [],
  );
  return (
    item && { ...item, ...(enchantments.length > 0 && { enchantments }), ...(contents.length > 0 && { contents }) }
  );
}

/** `{id, Count, tag}` until 1.20.4, and `{id, count, components}` after, where a count of 1 may be left out. */
export function itemOf(tag: Tag | undefined, version: string | undefined): Item | undefined {
  const id = stringOf(tagAt(tag, 'id'));
  if (id === undefined || id === 'minecraft:air') return undefined;
  const name = tagAt(tag, 'components', 'minecraft:custom_name') ?? tagAt(tag, 'tag', 'display', 'Name');
  return { id, count: numberOf(tagAt(tag, 'count') ?? tagAt(tag, 'Count')) ?? 1, customName: nameOf(name, version) };
}
