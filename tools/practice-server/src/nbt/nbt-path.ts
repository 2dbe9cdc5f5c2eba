import { isDeepStrictEqual } from 'node:util';
import type { Version } from '../game/version.ts';
import { fail } from '../syntax/command-error.ts';
import type { Reader } from '../syntax/reader.ts';
import { readCompound } from './snbt-parser.ts';
import {
  child,
  compound,
  type Compound,
  elementsOf,
  isSequence,
  list,
  matches,
  type Sequence,
  type Tag,
} from './tag.ts';

/** `{...}` at the root, `key` or `key{...}`, `[3]`, and `[]` or `[{...}]`. */
type Step =
  | { kind: 'root'; pattern: Compound }
  | { kind: 'key'; key: string; pattern?: Compound }
  | { kind: 'index'; index: number }
  | { kind: 'elements'; pattern?: Compound };

/** A path into NBT, such as `Inventory[{Slot: 0b}].id`. */
export class NbtPath {
  readonly text: string;
  /** Each step, with the path as far as it. */
  private readonly steps: { step: Step; prefix: string }[] = [];
  private readonly mixedLists: boolean;

  constructor(reader: Reader, version: Version) {
    const start = reader.cursor;
    do {
      const step = readStep(reader, version, this.steps.length === 0);
      this.steps.push({ step, prefix: reader.input.slice(start, reader.cursor) });
      if (!reader.atSeparator && reader.peek() !== '[' && reader.peek() !== '{') reader.expect('.');
    } while (!reader.atSeparator);
    this.text = reader.input.slice(start, reader.cursor);
    this.mixedLists = version.atLeast('1.21.5');
  }

  find(root: Tag): Tag[] {
    return this.steps.reduce((tags, { step }) => tags.flatMap((tag) => follow(step, tag)), [root]);
  }

  /** Fails with the part of the path at which nothing was left. */
  get(root: Tag): Tag[] {
    return this.walk(root, this.steps.length);
  }

  /** Makes what is missing on the way, and `leaf` at the end. */
  getOrCreate(root: Tag, leaf: () => Tag): Tag[] {
    return this.walk(root, this.steps.length, leaf);
  }

  /** Returns how many tags changed. */
  set(root: Tag, value: Tag): number {
    return this.change(this.walk(root, this.steps.length - 1, compound), (step, parent) => {
      if (step.kind === 'key' && parent.type === 'compound') {
        const old = parent.value.get(step.key);
        if (isDeepStrictEqual(old, value) || (step.pattern && !matches(step.pattern, old))) return 0;
        parent.value.set(step.key, structuredClone(value));
        return 1;
      }
      if (!isSequence(parent) || !this.fits(parent, value)) return 0;
      const replaced = new Set(follow(step, parent).filter((old) => !isDeepStrictEqual(old, value)));
      parent.value = parent.value.map((old) => (replaced.has(old) ? structuredClone(value) : old));
      return replaced.size;
    });
  }

  remove(root: Tag): number {
    const parents = this.steps
      .slice(0, -1)
      .reduce((tags, { step }) => tags.flatMap((tag) => follow(step, tag)), [root]);
    return this.change(parents, (step, parent) => {
      const found = new Set(step.kind === 'root' ? [] : follow(step, parent));
      if (isSequence(parent)) parent.value = parent.value.filter((element) => !found.has(element));
      else if (step.kind === 'key' && parent.type === 'compound' && found.size > 0) parent.value.delete(step.key);
      return found.size;
    });
  }

  fits(sequence: Sequence, value: Tag): boolean {
    if (sequence.type !== 'list') return sequence.type === `${value.type}Array`;
    return this.mixedLists || (sequence.value[0] ?? value).type === value.type;
  }

  private change(parents: Tag[], apply: (step: Step, parent: Tag) => number): number {
    const last = this.steps.at(-1);
    return last ? parents.reduce((changed, parent) => changed + apply(last.step, parent), 0) : 0;
  }

  private walk(root: Tag, length: number, leaf?: () => Tag): Tag[] {
    let tags = [root];
    for (const [index, { step, prefix }] of this.steps.slice(0, length).entries()) {
      const next = this.steps[index + 1]?.step;
      if (leaf)
        for (const tag of tags) create(step, tag, () => (!next ? leaf() : next.kind === 'key' ? compound() : list([])));
      tags = tags.flatMap((tag) => follow(step, tag));
      if (tags.length === 0) fail('arguments.nbtpath.nothing_found', prefix);
    }
    return tags;
  }
}

function readStep(reader: Reader, version: Version, first: boolean): Step {
  const pattern = (): Compound | undefined => (reader.peek() === '{' ? readCompound(reader, version) : undefined);
  if (reader.peek() === '{') {
    if (!first) throw reader.error('arguments.nbtpath.node.invalid');
    return { kind: 'root', pattern: readCompound(reader, version) };
  }
  if (reader.accept('[')) {
    const step: Step = /[{\]]/.test(reader.peek())
      ? { kind: 'elements', pattern: pattern() }
      : { kind: 'index', index: reader.number('int') };
    reader.expect(']');
    return step;
  }
  const key = reader.atQuote ? reader.string() : reader.take(/[^ "'[\].{}]*/y);
  if (!key) throw reader.error('arguments.nbtpath.node.invalid');
  return { kind: 'key', key, pattern: pattern() };
}

function follow(step: Step, tag: Tag): Tag[] {
  if (step.kind === 'index') return [elementsOf(tag).at(step.index) ?? []].flat();
  const found =
    step.kind === 'root' ? [tag] : step.kind === 'key' ? [child(tag, step.key) ?? []].flat() : elementsOf(tag);
  return found.filter((candidate) => !step.pattern || matches(step.pattern, candidate));
}

function create(step: Step, parent: Tag, make: () => Tag): void {
  if (step.kind === 'key' && parent.type === 'compound' && !parent.value.has(step.key)) {
    parent.value.set(step.key, structuredClone(step.pattern) ?? make());
  } else if (step.kind === 'elements' && parent.type === 'list' && follow(step, parent).length === 0) {
    parent.value.push(structuredClone(step.pattern) ?? make());
  }
}
