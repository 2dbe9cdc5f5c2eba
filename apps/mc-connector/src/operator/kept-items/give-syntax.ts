import { Failure } from '@lodewright/contracts';
import { type CompoundTag, readSnbt, type Tag } from '@lodewright/minecraft';

const compound = (entries: [string, Tag][]): CompoundTag => ({ type: 'compound', entries: new Map(entries) });
const namespaced = (id: string): string => (id.includes(':') ? id : `minecraft:${id}`);

/** `stick[custom_name=...] 2`, or before 1.20.5 `stick{...} 2`, as the game stores that item. */
export function storedItem(text: string, hasComponents: boolean): CompoundTag {
  let at = 0;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    const match = pattern.exec(text.slice(at));
    at += match?.[0].length ?? 0;
    return match;
  };
  const takeValue = (): Tag => {
    const { tag, end } = readSnbt(text, at);
    at = end;
    return tag;
  };
  const invalid = (): Failure =>
    new Failure('invalid_input', `The item is not in the syntax of give, from character ${at + 1}.`);

  const id = take(/^[\w.:/-]+/)?.[0];
  if (!id) throw invalid();
  const entries: [string, Tag][] = [['id', { type: 'string', value: namespaced(id) }]];
  if (text[at] === '{') entries.push(['tag', takeValue()]);
  if (take(/^\[/)) {
    const components: [string, Tag][] = [];
    while (!take(/^\s*\]/)) {
      const [, removed, name] = take(/^\s*(!?)\s*([\w.:/-]+)\s*/) ?? [];
      if (!name || (!removed && !take(/^=\s*/))) throw invalid();
      components.push([removed + namespaced(name), removed ? compound([]) : takeValue()]);
      take(/^\s*,/);
    }
    if (components.length > 0) entries.push(['components', compound(components)]);
  }
  const count = Number(take(/^ +(\d+)/)?.[1] ?? 1);
  if (at < text.length) throw invalid();
  if (count < 1 || count > 64)
    throw new Failure('invalid_input', 'A saved item is one stack, so its count is 1 to 64.');
  return compound([
    ...entries,
    hasComponents ? ['count', { type: 'int', value: count }] : ['Count', { type: 'byte', value: count }],
  ]);
}
