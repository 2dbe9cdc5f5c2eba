/** For each material: the damage of its sword and of its axe, and the attacks a second of its axe and of its hoe. */
const TIERS: Record<string, [number, number, number, number]> = {
  wooden: [4, 7, 0.8, 1],
  golden: [4, 7, 1, 1],
  stone: [5, 9, 0.8, 2],
  copper: [5, 9, 0.8, 2],
  iron: [6, 9, 0.9, 3],
  diamond: [7, 9, 1, 4],
  netherite: [8, 10, 1, 4],
};

export interface Weapon {
  damage: number;
  /** Full blows a second. */
  speed: number;
  /** The durability that a hit costs. */
  wear: number;
}

export function weaponOf(item = ''): Weapon {
  const [tier = '', kind = tier] = item.split('_');
  const [sword = 0, axe = 0, axeSpeed = 1, hoeSpeed = 1] = TIERS[tier] ?? [];
  const kinds: Record<string, Weapon> = {
    sword: { damage: sword, speed: 1.6, wear: 1 },
    axe: { damage: axe, speed: axeSpeed, wear: 2 },
    pickaxe: { damage: sword - 2, speed: 1.2, wear: 2 },
    shovel: { damage: sword - 1.5, speed: 1, wear: 2 },
    hoe: { damage: 1, speed: hoeSpeed, wear: 2 },
    trident: { damage: 9, speed: 1.1, wear: 1 },
    mace: { damage: 6, speed: 0.6, wear: 1 },
  };
  return kinds[kind] ?? { damage: 1, speed: 4, wear: 0 };
}
