import { parseJsonTag, stringOf, type Tag, tagAt } from '@lodewright/minecraft';
import { byte, compound, fieldsOf, list, put, string, take } from '../nbt/tags.ts';
import type { Release, Upgrade } from './versions.ts';

const FLAGS = ['bold', 'italic', 'underlined', 'strikethrough', 'obfuscated', 'interpret', 'hat'];
const CLICKS = ['clickEvent', 'click_event'];

/**
 * A text component as the server stores it: JSON in a string until 1.21.4, and then NBT. Before the release
 * `plainUntil` this field held plain text.
 */
export function upgradeText(stored: Tag, upgrade: Upgrade, plainUntil?: Release): Tag {
  const isJson = upgrade.isFromBefore('1.21.5');
  const text = stringOf(stored);
  const isPlain = (plainUntil && upgrade.isFromBefore(plainUntil)) || !/^\s*["[{]/.test(text ?? '');
  // The oldest signs have the word null for an empty line.
  const parsed = isJson && text === 'null' ? string('') : isJson && !isPlain ? parseJsonTag(text ?? '') : undefined;
  const hasClick = /click_?event/i.test(text ?? '');
  if (parsed && !upgrade.reaches('1.21.5') && !hasClick) return text === 'null' ? string('""') : stored;
  const component = convert(parsed ?? stored, upgrade);
  return upgrade.reaches('1.21.5') ? component : string(JSON.stringify(toJson(component)));
}

function convert(tag: Tag, upgrade: Upgrade): Tag {
  if (tag.type === 'list') return list(tag.items.map((item) => convert(item, upgrade)));
  if (tag.type !== 'compound') return 'value' in tag ? string(String(tag.value)) : string('');
  const result = compound();
  for (const [key, value] of fieldsOf(tag)) {
    if (CLICKS.includes(key)) upgrade.lose('Its text lost a click event, which the gate forbids.');
    else if (FLAGS.includes(key))
      put(result, key, byte('value' in value && ['1', 'true'].includes(String(value.value))));
    else put(result, key, ['extra', 'with', 'text'].includes(key) ? convert(value, upgrade) : value);
  }
  const [isNew, hoverKeys] = [upgrade.reaches('1.21.5'), ['hoverEvent', 'hover_event']];
  const hover = isNew === upgrade.isFromBefore('1.21.5') ? take(result, hoverKeys[Number(!isNew)] ?? '') : undefined;
  const shown = tagAt(hover, 'contents') ?? tagAt(hover, 'value');
  if (shown && stringOf(tagAt(hover, 'action')) === 'show_text') {
    const fields = { action: string('show_text'), [isNew ? 'value' : 'contents']: convert(shown, upgrade) };
    put(result, hoverKeys[Number(isNew)] ?? '', compound(fields));
  } else if (hover)
    upgrade.lose("Its text lost an item's or entity's tooltip, which this version stores in another way.");
  // As the game saves it.
  return (result.entries.size === 1 && result.entries.get('text')) || result;
}

function toJson(tag: Tag, key = ''): unknown {
  if (tag.type === 'compound')
    return Object.fromEntries(fieldsOf(tag).map(([name, value]) => [name, toJson(value, name)]));
  if ('items' in tag) return tag.items.map((item) => toJson(item));
  return tag.type === 'string' ? tag.value : FLAGS.includes(key) ? Boolean(tag.value) : Number(tag.value);
}
