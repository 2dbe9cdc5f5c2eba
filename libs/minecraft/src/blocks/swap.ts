import { type BlockState, BlueprintError, parseBlockState } from './block-state.ts';
import { formOf, idsOfForm } from './materials.ts';

export interface KnownBlocks {
  has(id: string): boolean;
  withKnownStates(state: BlockState): BlockState;
}

/** Blocks whose data another of the same row reads alike. */
const ALIKE = [
  /_sign$/,
  /_banner$/,
  /(?:(?<!ender_)chest|barrel|shulker_box)$/,
  /_shelf$/,
  /(?:furnace|smoker)$/,
  /:d(?:ispens|ropp)er$/,
];

/** Replaces blocks by others, or a material such as `oak` by another in all its forms. Each block keeps its states. */
export class Swap {
  private readonly pairs: { key: string; from: BlockState; to: BlockState }[];
  private readonly used = new Set<string>();

  /** Throws a BlueprintError. */
  constructor(
    pairs: Record<string, string>,
    private readonly known: KnownBlocks,
  ) {
    this.pairs = Object.entries(pairs).map(([key, to]) => ({
      key,
      from: parseBlockState(key),
      to: parseBlockState(to),
    }));
  }

  /** The keys that no block has matched. */
  get unused(): string[] {
    return this.pairs.flatMap(({ key }) => (this.used.has(key) ? [] : [key]));
  }

  /** Undefined if it is of a material that is swapped, and the new one has no such form. */
  apply(state: BlockState): BlockState | undefined {
    const fitting = this.pairs.filter(({ from }) =>
      Object.entries(from.properties).every(([name, value]) => state.properties[name] === value),
    );
    const exact = fitting.find(({ from }) => from.id === state.id);
    // `oak_planks` is one block, where `oak` and `stone_bricks` each stand for their stairs and slabs too.
    const pair = exact ?? fitting.find(({ from }) => !from.id.endsWith('_planks') && formOf(state.id, from.id));
    if (!pair) return state;
    this.used.add(pair.key);
    const { from, to } = pair;
    const { form = '', treatment = '' } = formOf(state.id, from.id) ?? {};
    const ownForm = /_(stairs|slab|wall|fence|door|trapdoor|log)$/.exec(state.id)?.[1] ?? '';
    const candidates = exact ? [to.id, ...idsOfForm(to.id, ownForm)] : idsOfForm(to.id, form, treatment);
    // A block that we have no data for is the server's to judge.
    const id = candidates.find((each) => this.known.has(each)) ?? (exact && to.id);
    if (id === undefined) return undefined;
    const kept = this.known.has(id) ? this.known.withKnownStates({ id, properties: state.properties }).properties : {};
    const isAlike = id === state.id || ALIKE.some((kind) => kind.test(id) && kind.test(state.id));
    if (to.data && !exact) throw new BlueprintError('a material takes no data in braces');
    return { id, properties: { ...kept, ...to.properties }, data: to.data ?? (isAlike ? state.data : undefined) };
  }
}
