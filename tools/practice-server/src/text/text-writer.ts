import type { Version } from '../game/version.ts';
import { byte, compound, double, int, list, string, type Tag, uuidTag } from '../nbt/tag.ts';
import { toWire, type WireTag } from '../nbt/wire-nbt.ts';
import type { Hover, Text, TextArgument } from './text.ts';

/** From 1.21.5 each click action names its own field. */
export const CLICK_FIELDS: Record<string, string> = {
  open_url: 'url',
  run_command: 'command',
  suggest_command: 'command',
  change_page: 'page',
  copy_to_clipboard: 'value',
};

/** A component in a packet: JSON until 1.20.2, then NBT. */
export function wireText(text: Text, version: Version): string | WireTag {
  const spelled = spell(text, version);
  return version.atLeast('1.20.3') ? toWire(toTag(spelled)) : JSON.stringify(spelled);
}

/** A component inside saved data: a JSON string until 1.21.4, then NBT. */
export function storedText(text: Text, version: Version): Tag {
  const spelled = spell(text, version);
  return version.atLeast('1.21.5') ? toTag(spelled) : string(JSON.stringify(spelled));
}

function spell(text: TextArgument, version: Version): unknown {
  if (typeof text !== 'object') return version.atLeast('1.20.3') ? text : String(text);
  const { click, hover, extra, with: values, ...simple } = text;
  const spelled: Record<string, unknown> = { ...simple };
  if (values) spelled.with = values.map((value) => spell(value, version));
  if (extra?.length) spelled.extra = extra.map((part) => spell(part, version));
  if (version.atLeast('1.21.5')) {
    const value = click?.action === 'change_page' ? Number(click.value) : click?.value;
    spelled.click_event = click && { action: click.action, [CLICK_FIELDS[click.action] ?? 'value']: value };
    spelled.hover_event = hover && spellHover(hover, version);
  } else {
    spelled.clickEvent = click;
    spelled.hoverEvent = hover && spellHover(hover, version);
  }
  const bare = Object.values(spelled).filter((value) => value !== undefined).length === 1;
  return bare && text.text !== undefined && version.atLeast('1.20.3') ? text.text : spelled;
}

function spellHover(hover: Hover, version: Version): unknown {
  const { action } = hover;
  const inline = version.atLeast('1.21.5');
  if (action === 'show_text') return { action, [inline ? 'value' : 'contents']: spell(hover.text, version) };
  if (action === 'show_item') return inline ? hover : { action, contents: { id: hover.id, count: hover.count } };
  const name = hover.name && spell(hover.name, version);
  const uuid = version.atLeast('1.20.3') ? new Uuid(hover.uuid) : hover.uuid;
  return inline ? { action, id: hover.type, uuid, name } : { action, contents: { type: hover.type, id: uuid, name } };
}

/** Four ints in NBT, and a string in JSON. */
class Uuid {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }

  toJSON(): string {
    return this.text;
  }
}

function toTag(value: unknown): Tag {
  if (typeof value === 'string') return string(value);
  if (typeof value === 'boolean') return byte(value);
  if (typeof value === 'number') return (value | 0) === value ? int(value) : double(value);
  if (value instanceof Uuid) return uuidTag(value.text);
  if (Array.isArray(value)) return list(value.map(toTag));
  const entries = Object.entries(value as object).filter(([, part]) => part !== undefined);
  return compound(Object.fromEntries(entries.map(([key, part]) => [key, toTag(part)])));
}
