/** How a kind of mob fights. */
export interface Attack {
  /** Each second, on normal difficulty and with no armour. */
  damage: number;
  /** It shoots or throws. */
  ranged?: boolean;
  /** A blow does not knock it out of its own reach. */
  steady?: boolean;
}

const ARCHER = { damage: 1.2, ranged: true };
const LIKE_A_ZOMBIE = { damage: 3 };

// prettier-ignore
const ATTACKS: Record<string, Attack> = {
  skeleton: ARCHER, stray: ARCHER, bogged: ARCHER, parched: ARCHER, pillager: ARCHER, illusioner: ARCHER,
  shulker: ARCHER, breeze: ARCHER,
  witch: { damage: 2, ranged: true }, blaze: { damage: 3, ranged: true }, ghast: { damage: 4, ranged: true },
  guardian: { damage: 2, ranged: true }, elder_guardian: { damage: 3, ranged: true }, evoker: { damage: 4, ranged: true },
  spider: { damage: 2 }, silverfish: { damage: 1 }, endermite: { damage: 2 }, cave_spider: { damage: 4 },
  vex: { damage: 9 }, enderman: { damage: 7 }, piglin: { damage: 8 }, wither_skeleton: { damage: 9 },
  vindicator: { damage: 13 }, piglin_brute: { damage: 13 }, polar_bear: { damage: 6 },
  hoglin: { damage: 3, steady: true }, zoglin: { damage: 3, steady: true }, ravager: { damage: 6, steady: true },
};

export const attackOf = (type: string): Attack => ATTACKS[type] ?? LIKE_A_ZOMBIE;

/** minecraft-data counts some of these among its hostile mobs. One may be a player's, and none is worth a fight. */
export const isMount = (type: string): boolean =>
  /horse$|llama$|^camel|nautilus$|^(donkey|mule|strider|happy_ghast)$/.test(type);

/** No weapon that the bot could have is enough. */
export const UNBEATABLE = ['warden', 'wither', 'ender_dragon', 'creaking'];

/** A blow would anger a whole crowd, or break what a village or a player depends on. */
export const NEVER_PROVOKED = ['zombified_piglin', 'iron_golem', 'snow_golem', 'copper_golem'];

export interface Opponent {
  attack: Attack;
  health: number;
  distance: number;
}

const RUNNING_SPEED = 5;
/** The share of its damage that a mob at close quarters gets in: while it is being struck, and while another is. */
const SHARE = { struck: 0.15, waiting: 0.5 };

/** About what it would cost to kill them one after another, at so much damage a second. */
export function expectedDamage(opponents: readonly Opponent[], damagePerSecond: number): number {
  let [elapsed, total] = [0, 0];
  for (const { attack, health, distance } of opponents) {
    const seconds = health / damagePerSecond + (attack.ranged ? distance / RUNNING_SPEED : 0);
    const exposure =
      attack.ranged || attack.steady ? elapsed + seconds : elapsed * SHARE.waiting + seconds * SHARE.struck;
    total += attack.damage * exposure;
    elapsed += seconds;
  }
  return total;
}
