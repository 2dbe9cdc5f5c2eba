import { isDeepStrictEqual } from 'node:util';
import { type DataHolder, dataHolders } from '../arguments/data-holders.ts';
import { nbtCompound, nbtPath, nbtTag } from '../arguments/nbt.ts';
import { decimal, integer } from '../arguments/primitives.ts';
import type { Call } from '../dispatcher/call.ts';
import { type CommandTree, OPTIONAL, type Path } from '../dispatcher/command-tree.ts';
import { printTag } from '../nbt/snbt-printer.ts';
import {
  compound,
  type Compound,
  entriesOf,
  isSequence,
  list,
  mergeInto,
  numberOf,
  string,
  stringOf,
  type Tag,
} from '../nbt/tag.ts';
import { fail } from '../syntax/command-error.ts';

const path = nbtPath('path');
const targetPath = nbtPath('targetPath');
const sourcePath = nbtPath('sourcePath');
const scale = decimal('scale');
const index = integer('index');
const start = integer('start');
const end = integer('end');

/** Changes `data` with the given values, and returns how many tags changed. */
type Modification = (call: Call, data: Compound, values: Tag[]) => number;

const MODIFICATIONS: [Path, Modification][] = [
  [['set'], (call, data, values) => call.get(targetPath).set(data, values.at(-1) ?? compound())],
  [['merge'], merge],
  [['append'], (call, data, values) => insert(call, data, values, -1)],
  [['prepend'], (call, data, values) => insert(call, data, values, 0)],
  [['insert', index], (call, data, values) => insert(call, data, values, call.get(index))],
];

export function addDataCommand(tree: CommandTree): void {
  const origins = valueOrigins();
  for (const [holder, open] of dataHolders('target')) {
    tree.add(['data get', ...holder, OPTIONAL, path, OPTIONAL, scale], (call) => get(call, open(call)));
    tree.add(['data merge', ...holder, nbtCompound], (call) =>
      edit(call, open(call), (data) => mergeAll(data, [call.get(nbtCompound)])),
    );
    tree.add(['data remove', ...holder, path], (call) => edit(call, open(call), (data) => call.get(path).remove(data)));
    for (const [operation, modify] of MODIFICATIONS) {
      for (const [origin, values] of origins) {
        tree.add(['data modify', ...holder, targetPath, ...operation, ...origin], (call) => {
          const given = values(call);
          return edit(call, open(call), (data) => modify(call, data, given));
        });
      }
    }
  }
}

function valueOrigins(): [Path, (call: Call) => Tag[]][] {
  const origins: ReturnType<typeof valueOrigins> = [[['value', nbtTag], (call) => [call.get(nbtTag)]]];
  for (const [holder, open] of dataHolders('source')) {
    const read = (call: Call): Tag[] => call.optional(sourcePath)?.get(open(call).data) ?? [open(call).data];
    origins.push([['from', ...holder, OPTIONAL, sourcePath], read]);
    origins.push([
      ['string', ...holder, OPTIONAL, sourcePath, OPTIONAL, start, OPTIONAL, end],
      (call) => read(call).map((tag) => substring(call, tag)),
    ]);
  }
  return origins;
}

function get(call: Call, { kind, label, data }: DataHolder): number {
  const [where, factor] = [call.optional(path), call.optional(scale)];
  const [tag = data, ...others] = where?.get(data) ?? [];
  if (others.length > 0) fail('commands.data.get.multiple');
  const number = numberOf(tag);
  if (where && factor !== undefined) {
    const scaled = toInt((number ?? fail('commands.data.get.invalid', where.text)) * factor);
    call.reply(`commands.data.${kind}.get`, where.text, ...label, factor.toFixed(2), scaled);
    return scaled;
  }
  call.reply(`commands.data.${kind}.query`, ...label, { text: printTag(tag, call.game.version) });
  if (!where) return 1;
  return number === undefined
    ? isSequence(tag)
      ? tag.value.length
      : (stringOf(tag)?.length ?? entriesOf(tag).length)
    : toInt(number);
}

function toInt(value: number): number {
  return Math.max(-(2 ** 31), Math.min(2 ** 31 - 1, Math.floor(value)));
}

function edit(call: Call, holder: DataHolder, change: (data: Compound) => number): number {
  const changed = change(holder.data) || fail('commands.data.merge.failed');
  holder.write(holder.data);
  call.report(`commands.data.${holder.kind}.modified`, ...holder.label);
  return changed;
}

function mergeAll(target: Compound, sources: Compound[]): number {
  const before = structuredClone(target);
  for (const source of sources) mergeInto(target, source);
  return Number(!isDeepStrictEqual(before, target));
}

function merge(call: Call, data: Compound, values: Tag[]): number {
  const object = (tag: Tag): Compound =>
    tag.type === 'compound' ? tag : fail('commands.data.modify.expected_object', printTag(tag, call.game.version));
  const targets = call.get(targetPath).getOrCreate(data, compound);
  return targets.filter((target) => mergeAll(object(target), values.map(object))).length;
}

function insert(call: Call, data: Compound, values: Tag[], position: number): number {
  const where = call.get(targetPath);
  let changed = 0;
  for (const target of where.getOrCreate(data, () => list([]))) {
    if (!isSequence(target)) return fail('commands.data.modify.expected_list', printTag(target, call.game.version));
    const { length } = target.value;
    let at = position < 0 ? length + position + 1 : position;
    if (at < 0 || at > length) fail('commands.data.modify.invalid_index', at);
    for (const value of values) if (where.fits(target, value)) target.value.splice(at++, 0, structuredClone(value));
    if (target.value.length > length) changed++;
  }
  return changed;
}

function substring(call: Call, tag: Tag): Tag {
  const printed = printTag(tag, call.game.version);
  if (tag.type === 'compound' || isSequence(tag)) fail('commands.data.modify.expected_value', printed);
  const text = stringOf(tag) ?? printed;
  const offset = (given: number): number => (given < 0 ? text.length + given : given);
  const [from, to] = [offset(call.optional(start) ?? 0), offset(call.optional(end) ?? text.length)];
  if (from < 0 || to > text.length || from > to) fail('commands.data.modify.invalid_substring', from, to);
  return string(text.slice(from, to));
}
