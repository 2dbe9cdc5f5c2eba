import type { BlockState } from './block-state.ts';

/** What a material comes as. The empty form is its plain block. */
const FORMS = new RegExp(
  `^(?:${[
    '|stairs|slab|wall|fence|fence_gate|door|trapdoor|button|pressure_plate|(?:wall_)?(?:hanging_)?sign|shelf',
    'log|wood|stem|hyphae|leaves|sapling|bars|chain|lantern|grate|bulb|chest',
    'wool|carpet|bed|(?:wall_)?banner|concrete(?:_powder)?|(?:glazed_)?terracotta|stained_glass(?:_pane)?|candle|shulker_box',
  ].join('|')})$`,
);
const TREATED = /^(?:stripped|potted)_/;
const NETHER_FORMS: Record<string, string> = { log: 'stem', wood: 'hyphae', stem: 'log', hyphae: 'wood' };

const split = (id: string): [namespace: string, name: string] =>
  id.includes(':') ? [id.slice(0, id.indexOf(':') + 1), id.slice(id.indexOf(':') + 1)] : ['minecraft:', id];

/** `stone_brick` for `stone_bricks`, and `oak` for `oak_planks`. */
const stemOf = (name: string): string => name.replace(/_planks$|_block$|(?<=brick|tile)s$/, '');

/** The ids that a material's form may have, the likeliest first. */
export function idsOfForm(material: string, form: string, treatment = ''): string[] {
  const [namespace, name] = split(material);
  const stem = stemOf(name);
  const plain = /(?:brick|tile)$/.test(stem) ? [`${stem}s`] : [`${stem}_planks`, stem, `${stem}_block`];
  const names = form === '' ? plain : [form, NETHER_FORMS[form]].flatMap((each) => (each ? [`${stem}_${each}`] : []));
  return names.map((each) => namespace + treatment + each);
}

/** Which form of the material a block is. `dark_oak_log` is none of `oak`, nor `stone_bricks` of `stone`. */
export function formOf(id: string, material: string): { form: string; treatment: string } | undefined {
  const [[namespace, full], [wanted, given]] = [split(id), split(material)];
  const treatment = TREATED.exec(full)?.[0] ?? '';
  const [name, stem] = [full.slice(treatment.length), stemOf(given)];
  const form = stemOf(name) === stem ? '' : name.startsWith(`${stem}_`) ? name.slice(stem.length + 1) : undefined;
  return namespace === wanted && form !== undefined && FORMS.test(form) ? { form, treatment } : undefined;
}

const WOODS = /^minecraft:(?:oak|spruce|birch|jungle|acacia|dark_oak|pale_oak|mangrove|cherry|bamboo|crimson|warped)$/;

/** The slab and the full block that go with one of the game's stairs. Any other block stands for all three. */
export function companionsOf(state: BlockState): { slab: BlockState; full: BlockState } {
  const material = /^(minecraft:\w+)_stairs$/.exec(state.id)?.[1];
  if (!material) return { slab: state, full: state };
  const ending = WOODS.test(material)
    ? '_planks'
    : /:(?:quartz|purpur)$/.test(material)
      ? '_block'
      : /(?:brick|tile)$/.test(material)
        ? 's'
        : '';
  return { slab: { id: `${material}_slab`, properties: {} }, full: { id: material + ending, properties: {} } };
}
