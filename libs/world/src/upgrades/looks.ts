import { isUuid, itemsOf, numberOf, stringOf, type Tag, tagAt, uuidToInts } from '@lodewright/minecraft';
import { compound, fieldsOf, int, intArray, list, string } from '../nbt/tags.ts';
import { DYES, type Upgrade } from './versions.ts';

// A banner's patterns and a head's owner, which a block and its item both have.

const PATTERNS = new Map(
  Object.entries({
    ...{
      b: 'base',
      bl: 'square_bottom_left',
      br: 'square_bottom_right',
      tl: 'square_top_left',
      tr: 'square_top_right',
    },
    ...{ bs: 'stripe_bottom', ts: 'stripe_top', ls: 'stripe_left', rs: 'stripe_right', cs: 'stripe_center' },
    ...{ ms: 'stripe_middle', drs: 'stripe_downright', dls: 'stripe_downleft', ss: 'small_stripes', cr: 'cross' },
    ...{
      sc: 'straight_cross',
      bt: 'triangle_bottom',
      tt: 'triangle_top',
      bts: 'triangles_bottom',
      tts: 'triangles_top',
    },
    ...{ ld: 'diagonal_left', rd: 'diagonal_up_right', lud: 'diagonal_up_left', rud: 'diagonal_right', mc: 'circle' },
    ...{ mr: 'rhombus', vh: 'half_vertical', hh: 'half_horizontal', vhr: 'half_vertical_right', bo: 'border' },
    ...{ hhb: 'half_horizontal_bottom', cbo: 'curly_border', gra: 'gradient', gru: 'gradient_up', bri: 'bricks' },
    ...{ glb: 'globe', cre: 'creeper', sku: 'skull', flo: 'flower', moj: 'mojang', pig: 'piglin' },
  }).map(([code, name]) => [code, `minecraft:${name}`]),
);

/** Either `Patterns` or, from 1.20.5, `patterns`, in the form that the server reads. */
export function upgradePatterns(patterns: Tag, upgrade: Upgrade): Tag {
  const layers = itemsOf(patterns).flatMap((layer) => {
    const [old, given] = [stringOf(tagAt(layer, 'Pattern')), stringOf(tagAt(layer, 'pattern'))];
    if (old === undefined && upgrade.reaches('1.20.5')) return [layer];
    const [code, name] = [...PATTERNS].find(([each, id]) => each === old || id === given) ?? [];
    const number = numberOf(tagAt(layer, 'Color')) ?? DYES.indexOf(stringOf(tagAt(layer, 'color')) ?? '');
    // Until 1.12 the colours were counted from black.
    const colour = (upgrade.isFromBefore('1.13') ? 15 - number : number) & 15;
    if (code && name)
      return upgrade.reaches('1.20.5')
        ? [compound({ pattern: string(name), color: string(DYES[colour] ?? '') })]
        : [compound({ Pattern: string(code), Color: int(colour) })];
    upgrade.lose('It lost a pattern that this version does not have.', { detail: old ?? given });
    return [];
  });
  return list(layers);
}

/** Either `SkullOwner` or, from 1.20.5, `profile`, in the form that the server reads. */
export function upgradeOwner(owner: Tag, upgrade: Upgrade): Tag {
  const either = (tag: Tag, key: string): Tag | undefined => tagAt(tag, key) ?? tagAt(tag, key.toLowerCase());
  if (upgrade.reaches('1.20.5') && !upgrade.isFromBefore('1.20.5')) return owner;
  const given = stringOf(owner) ?? stringOf(either(owner, 'Name'));
  // From 1.20.5 a name that no account could have makes the game drop the whole profile.
  const name = given !== undefined && /^[!-~]{1,16}$/.test(given) ? string(given) : undefined;
  const spelled = stringOf(either(owner, 'Id'));
  const id = spelled === undefined ? either(owner, 'Id') : isUuid(spelled) ? intArray(uuidToInts(spelled)) : undefined;
  const textures = [
    ...fieldsOf(tagAt(owner, 'Properties')).flatMap(([key, values]) => (key === 'textures' ? itemsOf(values) : [])),
    ...itemsOf(tagAt(owner, 'properties')),
  ].map((texture) => [either(texture, 'Value'), either(texture, 'Signature')]);
  const some = (tag: Tag): Tag | undefined => (textures.length > 0 ? tag : undefined);
  if (upgrade.reaches('1.20.5')) {
    const properties = textures.map(([value, signature]) => compound({ name: string('textures'), value, signature }));
    return compound({ name, id, properties: some(list(properties)) });
  }
  const Properties = compound({ textures: list(textures.map(([Value, Signature]) => compound({ Value, Signature }))) });
  return compound({ Name: name, Id: id, Properties: some(Properties) });
}
