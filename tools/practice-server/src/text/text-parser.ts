import { fullId, own, type Version } from '../game/version.ts';
import { readTag } from '../nbt/snbt-parser.ts';
import { int, isSequence, list, parseUuid, stringOf, type Tag, uuidOf } from '../nbt/tag.ts';
import type { Reader } from '../syntax/reader.ts';
import { CLICK_FIELDS } from './text-writer.ts';
import { COLORS, hasIllegalCharacter, type Hover, type Text } from './text.ts';

const DECORATIONS = ['bold', 'italic', 'underlined', 'strikethrough', 'obfuscated'] as const;
type Fields = Record<string, unknown>;

/** A component in a command: JSON until 1.21.4, then SNBT. */
export function readText(reader: Reader, version: Version): Text {
  const start = reader.cursor;
  const tag = version.atLeast('1.21.5') ? readTag(reader, version) : undefined;
  try {
    return toText(tag ? untagged(tag) : readJson(reader), version);
  } catch (error) {
    throw reader.errorAt(start, 'argument.component.invalid', (error as Error).message);
  }
}

/** A component inside NBT, such as a custom name. It is undefined where the game would reject it. */
export function textFromTag(tag: Tag | undefined, version: Version): Text | undefined {
  if (!tag) return undefined;
  try {
    if (version.atLeast('1.21.5')) return toText(untagged(tag), version);
    const json = stringOf(tag) ?? '';
    // Stored JSON is read leniently, so that one bare word counts as a string.
    return /^[a-z_][\w.-]*$/i.test(json) ? { text: json } : toText(JSON.parse(json), version);
  } catch {
    return undefined;
  }
}

function readJson(reader: Reader): unknown {
  const start = reader.cursor;
  let depth = 0;
  do {
    const token = reader.take(/"(?:[^"\\]|\\.)*"|[\w.+-]+|./sy);
    if (token === '{' || token === '[') depth++;
    if (token === '}' || token === ']') depth--;
  } while (depth > 0 && !reader.done);
  try {
    // Gson lets a raw control character through inside a string, where JSON.parse would not.
    const json = reader.input.slice(start, reader.cursor);
    return JSON.parse(
      json.replace(/"(?:[^"\\]|\\.)*"/gs, (text) =>
        text.replace(/[^ -\uffff]/g, (raw) => JSON.stringify(raw).slice(1, -1)),
      ),
    );
  } catch {
    const reason = depth > 0 ? 'End of input' : 'Use JsonReader.setLenient(true) to accept malformed JSON';
    throw new Error(`${reason} at line 1 column ${reader.cursor - start + 1} path $`);
  }
}

function untagged(tag: Tag): unknown {
  if (isSequence(tag)) return tag.value.map(untagged);
  if (tag.type !== 'compound') return tag.type === 'long' ? Number(tag.value) : tag.value;
  const wrapped = tag.value.get('');
  return wrapped ? untagged(wrapped) : Object.fromEntries([...tag.value].map(([key, part]) => [key, untagged(part)]));
}

function reject(reason: string, value: unknown): never {
  throw new Error(`${reason}: ${JSON.stringify(value)}`);
}

function asString(value: unknown): string {
  return typeof value === 'string' ? value : reject('Not a string', value);
}

function asFields(value: unknown): Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
    ? (value as Fields)
    : reject('Not a map', value);
}

function asList(value: unknown): unknown[] {
  return Array.isArray(value) ? value : reject('Not a list', value);
}

function toText(value: unknown, version: Version): Text {
  const fromNbt = version.atLeast('1.21.5');
  // 1.20.3 moved components to codecs, which refuse much that the older reader converted or ignored.
  const strict = version.atLeast('1.20.3');
  const nested = (part: unknown): Text => toText(part, version);
  const nonEmpty = (parts: unknown): Text[] =>
    asList(parts).length > 0 ? asList(parts).map(nested) : reject('List must have contents', parts);
  const isScalar = (part: unknown): part is number | boolean => typeof part === 'number' || typeof part === 'boolean';

  if (typeof value === 'string' || (isScalar(value) && !strict)) return { text: String(value) };
  if (Array.isArray(value)) {
    const [first, ...rest] = nonEmpty(value);
    return rest.length > 0 ? { ...first, extra: [...(first?.extra ?? []), ...rest] } : { ...first };
  }
  const fields = asFields(value);
  const text = isScalar(fields.text) && !strict ? { text: String(fields.text) } : content(fields);
  if (text.translate !== undefined && fields.with !== undefined) {
    text.with = asList(fields.with).map((part) => (isScalar(part) ? String(part) : nested(part)));
  }
  if (fields.extra !== undefined) text.extra = nonEmpty(fields.extra);
  if (fields.color !== undefined) {
    const color = asString(fields.color);
    if (COLORS.includes(color)) text.color = color;
    else if (/^#[\da-f]{1,6}$/i.test(color)) text.color = `#${color.slice(1).toUpperCase().padStart(6, '0')}`;
    else if (strict) throw new Error(`Invalid color name: ${color}`);
  }
  for (const name of DECORATIONS) {
    const flag = fields[name];
    if (flag === undefined) continue;
    if (strict && typeof flag !== 'boolean' && !(fromNbt && typeof flag === 'number')) reject('Not a boolean', flag);
    text[name] = typeof flag === 'string' ? flag === 'true' : Boolean(flag);
  }
  if (fields.font !== undefined) text.font = fullId(asString(fields.font));
  if (fields.insertion !== undefined) text.insertion = asString(fields.insertion);

  // The other version's spelling is an unknown key, and is ignored like any other.
  const inline = version.atLeast('1.21.5');
  const click = inline ? fields.click_event : fields.clickEvent;
  const hover = inline ? fields.hover_event : fields.hoverEvent;
  try {
    if (click !== undefined) text.click = toClick(asFields(click), inline);
    if (hover !== undefined) text.hover = toHover(asFields(hover), inline, nested);
  } catch (error) {
    if (strict) throw error;
  }
  return text;
}

function content(fields: Fields): Text {
  if (fields.text !== undefined) return { text: asString(fields.text) };
  if (fields.translate !== undefined) {
    return {
      translate: asString(fields.translate),
      ...(typeof fields.fallback === 'string' && { fallback: fields.fallback }),
    };
  }
  if (fields.keybind !== undefined) return { keybind: asString(fields.keybind) };
  if (fields.selector !== undefined) return { selector: asString(fields.selector) };
  if (fields.score === undefined) return reject('No matching codec found', fields);
  const score = asFields(fields.score);
  return { score: { name: asString(score.name), objective: asString(score.objective) } };
}

function toClick(fields: Fields, inline: boolean): Text['click'] {
  const action = asString(fields.action);
  const field = own(CLICK_FIELDS, action) ?? reject('Unknown element name', action);
  const given = fields[inline ? field : 'value'] ?? reject(`No key ${inline ? field : 'value'} in MapLike`, fields);
  const value = inline && field === 'page' && typeof given === 'number' ? String(given) : asString(given);
  if (inline && field === 'command' && hasIllegalCharacter(value)) reject('Disallowed chat character', value);
  if (inline && field === 'url' && !/^https?:\S+$/i.test(value)) reject('Unsupported protocol', value);
  return { action, value };
}

function toHover(fields: Fields, inline: boolean, nested: (part: unknown) => Text): Hover {
  const { action } = fields;
  if (action === 'show_text') {
    const text =
      (inline ? fields.value : (fields.contents ?? fields.value)) ?? reject('No key value in MapLike', fields);
    return { action, text: nested(text) };
  }
  const contents = inline
    ? fields
    : asFields(typeof fields.contents === 'string' ? { id: fields.contents } : fields.contents);
  if (action === 'show_item') return { action, id: fullId(asString(contents.id)), count: Number(contents.count ?? 1) };
  if (action !== 'show_entity') return reject('Unknown element name', action);
  const id = inline ? contents.uuid : contents.id;
  const uuid = typeof id === 'string' ? parseUuid(id) : uuidOf(list(asList(id).map((word) => int(Number(word)))));
  return {
    action,
    type: fullId(asString(inline ? contents.id : contents.type)),
    uuid: uuid ?? reject('Invalid UUID', id),
    name: contents.name === undefined ? undefined : nested(contents.name),
  };
}
