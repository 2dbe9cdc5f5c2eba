import { type CompoundTag, itemsOf, numberOf, type PlacedEntity, stringOf, tagAt } from '@lodewright/minecraft';
import { byte, compound, fieldsOf, list, put, rename, string, take, update } from '../nbt/tags.ts';
import { upgradeItem } from './stored-data.ts';
import { upgradeText } from './text.ts';
import type { Upgrade } from './versions.ts';

/** Who and where it was, how it moved, and what its server noted of it. */
const PASSING =
  /^(?:UUID\w*|WorldUUID\w*|Pos|Motion|Tile[XYZ]|block_pos|Dimension|(?:Paper|Bukkit|Spigot|Purpur)\..*|[aA]ttributes|Brain|Air|Fire|FallDistance|fall_distance|FallFlying|OnGround|PortalCooldown|Hurt\w+|DeathTime|AbsorptionAmount|Leash\w*|id)$/;
const SLOTS = { ArmorItems: ['feet', 'legs', 'chest', 'head'], HandItems: ['mainhand', 'offhand'] };
/** Until 1.12 these were spelled as one word, or in capitals that a rule does not split right. */
const PAINTINGS = new Map([
  ['donkeykong', 'donkey_kong'],
  ['burningskull', 'burning_skull'],
  ['skullandroses', 'skull_and_roses'],
]);

export const withoutPassingFields = (data: CompoundTag): CompoundTag =>
  compound(Object.fromEntries(fieldsOf(data).filter(([key]) => !PASSING.test(key))));

/** Of an item frame, a painting, an armour stand or a display. */
export function upgradeEntity(entity: PlacedEntity, upgrade: Upgrade): PlacedEntity {
  const data = structuredClone(withoutPassingFields(entity.data));
  if (take(data, 'Passengers')) upgrade.lose('What rode on it was left out.');
  update(data, 'CustomName', (name) => upgradeText(name, upgrade, '1.13'));
  update(data, 'text', (text) => upgradeText(text, upgrade));
  for (const key of ['Item', 'item']) update(data, key, (item) => upgradeItem(item, upgrade));
  upgradeEquipment(data, upgrade);
  if (entity.id === 'minecraft:painting') {
    rename(data, { Facing: 'facing', Motive: 'variant' });
    update(data, 'variant', (variant) => {
      const name = stringOf(variant)?.toLowerCase();
      return name === undefined || name.includes(':') ? variant : string(`minecraft:${PAINTINGS.get(name) ?? name}`);
    });
  } else if (upgrade.isFromBefore('1.13')) {
    // A frame hung only on walls, which were counted from the south.
    update(data, 'Facing', (facing) => byte([3, 4, 2, 5][(numberOf(facing) ?? 0) & 3] ?? 3));
  }
  return { ...entity, data };
}

/** Two lists until 1.21.4, and then one field by slot. */
function upgradeEquipment(data: CompoundTag, upgrade: Upgrade): void {
  const worn = new Map(fieldsOf(take(data, 'equipment')));
  for (const [key, slots] of Object.entries(SLOTS))
    itemsOf(take(data, key)).forEach((item, index) => worn.set(slots[index] ?? '', item));
  const equipment = compound(Object.fromEntries([...worn].map(([slot, item]) => [slot, upgradeItem(item, upgrade)])));
  if (equipment.entries.size === 0) return;
  if (upgrade.reaches('1.21.5')) return put(data, 'equipment', equipment);
  for (const [key, slots] of Object.entries(SLOTS))
    put(data, key, list(slots.map((slot) => tagAt(equipment, slot) ?? compound())));
}
