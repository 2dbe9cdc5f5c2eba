import type { Body } from '../body.ts';
import { betterArmor, slotOfArmor, wear } from '../hands/armor.ts';
import { dig } from '../hands/digging.ts';
import { bestFood, eat } from '../hands/eating.ts';
import { canHit, drawWeapon, strike } from '../hands/fighting.ts';
import type { Entity } from '../paths/chase.ts';
import { toAny, toPoint } from '../paths/goals.ts';
import { steer } from '../paths/steering.ts';
import { walk } from '../paths/walk.ts';
import { above, blockOf, distance, type Point } from '../point.ts';
import { searchBlocks } from '../senses/block-search.ts';
import { entitiesNear, isAlive, isHostile } from '../senses/entities.ts';
import type { Task } from '../task.ts';
import { firstBlockOn } from '../terrain/sight.ts';
import { RANK } from '../turns.ts';

export interface Reflex {
  /** As `get_self` shows it. */
  doing: string;
  rank: number;
  isDue(body: Body): boolean;
  run(body: Body, task: Task): Promise<unknown>;
}

/** Of 300 ticks. A planned dive takes at most 120. */
const SHORT_OF_AIR = 150;
/** A creeper lights its fuse at 3 blocks, and puts it out at 7. */
const CREEPER = { flee: 5, safe: 12 };
const MAX_BLOWS = 60;
const QUICK = { digs: 'never', maxVisited: 1_500, hurry: true } as const;

const isBurning = (name: string): boolean => /^(lava|(soul_)?(camp)?fire|magma_block)$/.test(name);

function touchesFire({ position: { x, y, z }, terrain }: Body): boolean {
  return [-0.29, 0.29].some((dx) =>
    [-0.29, 0.29].some((dz) => isBurning(terrain.at({ x: x + dx, y, z: z + dz }).name)),
  );
}

/** Routes never cross fire, so the way out of it is straight to the nearest safe ground. */
async function leaveFire(body: Body, task: Task): Promise<void> {
  const { terrain, feet, position, bot } = body;
  const around = [-3, -2, -1, 0, 1, 2, 3];
  const isSafe = (at: Point): boolean =>
    terrain.at(at).low && terrain.at(above(at)).open && (terrain.at(above(at, -1)).floor || terrain.at(at).water);
  const gap = (at: Point): number => distance(position, { ...at, x: at.x + 0.5, z: at.z + 0.5 });
  const [refuge] = around
    .flatMap((dx) =>
      around.flatMap((dz) => [-1, 0, 1].map((dy) => ({ x: feet.x + dx, y: feet.y + dy, z: feet.z + dz }))),
    )
    .filter(isSafe)
    .sort((a, b) => gap(a) - gap(b));
  for (let ticks = 0; ticks < 60 && (touchesFire(body) || !refuge || gap(refuge) > 0.4); ticks++) {
    if (refuge) steer(body, refuge, true);
    bot.setControlState('jump', terrain.at(body.position).lava || (refuge?.y ?? 0) > body.position.y + 0.5);
    await task.tick();
  }
}

const nearWater = ({ terrain, feet }: Body): Point | undefined =>
  searchBlocks(terrain, {
    names: new Set(['water']),
    from: feet,
    radius: 10,
    limit: 1,
    accept: (at) => terrain.at(above(at)).name === 'air',
  })[0];

const creepers = (body: Body, radius: number): Entity[] =>
  entitiesNear(body, radius, (entity) => entity.name === 'creeper' && isAlive(body, entity));

const attackers = (body: Body): Entity[] =>
  entitiesNear(
    body,
    5,
    (entity) => isHostile(body, entity) && entity.name !== 'creeper' && isAlive(body, entity) && canHit(body, entity),
  );

export const REFLEXES: readonly Reflex[] = [
  { doing: 'getting out of fire', rank: RANK.survival, isDue: touchesFire, run: leaveFire },
  {
    doing: 'coming up for air',
    rank: RANK.survival,
    isDue: (body) => body.air < SHORT_OF_AIR && body.terrain.at(body.eyes).water,
    async run(body, task) {
      const hasAir = (feet: Point): boolean => !body.terrain.at(above(feet)).water;
      await walk(body, task, toAny(hasAir), { ...QUICK, digs: 'freely' });
      body.rest();
      await task.until(() => body.air >= 280, 6_000);
    },
  },
  {
    doing: 'digging itself out',
    rank: RANK.survival,
    isDue: (body) => body.terrain.at(body.eyes).falls && body.bot.game.gameMode === 'survival',
    run: (body, task) => dig(body, task, blockOf(body.eyes)),
  },
  {
    doing: 'fleeing from a creeper',
    rank: RANK.flight,
    // One behind a wall cannot see the bot, and so does not blow up.
    isDue: (body) =>
      creepers(body, CREEPER.flee).some(({ position }) => !firstBlockOn(body.terrain, body.eyes, above(position, 1.4))),
    async run(body, task) {
      const threats = creepers(body, CREEPER.safe).map(({ position }) => position.clone());
      const shortfall = (feet: Point): number =>
        Math.max(0, ...threats.map((threat) => CREEPER.safe - distance(feet, threat)));
      await walk(
        body,
        task,
        toAny(
          (feet) => shortfall(feet) === 0,
          (feet) => 3 * shortfall(feet),
        ),
        QUICK,
      );
    },
  },
  {
    doing: 'running to water',
    rank: RANK.flight,
    isDue: (body) => body.onFire && !body.inWater && nearWater(body) !== undefined,
    run: (body, task) =>
      walk(body, task, toPoint(nearWater(body) ?? body.feet, 0), { ...QUICK, until: () => !body.onFire }),
  },
  {
    doing: 'fighting',
    rank: RANK.fight,
    isDue: (body) => attackers(body).length > 0,
    async run(body, task) {
      await drawWeapon(body, task);
      // A blow knocks the mob out of reach, and it comes straight back.
      for (let blows = 0; await task.until(() => attackers(body).length > 0, 1_200); blows++) {
        const [foe] = attackers(body);
        if (blows > MAX_BLOWS) throw new Error('It does not die');
        if (foe) await strike(body, task, foe);
      }
    },
  },
  {
    doing: 'eating',
    rank: RANK.comfort,
    // Health comes back only while food is 18 or more.
    isDue: (body) => body.bot.food <= (body.bot.health < 14 ? 17 : 14) && bestFood(body) !== undefined,
    run: (body, task) => eat(body, task, bestFood(body) ?? ''),
  },
  {
    doing: 'putting on armour',
    rank: RANK.comfort,
    isDue: (body) => !body.bot.currentWindow && betterArmor(body) !== undefined,
    async run(body, task) {
      const piece = betterArmor(body);
      const slot = piece && slotOfArmor(piece.name);
      if (slot && !(await wear(body, task, piece, slot))) throw new Error('The server refused it');
    },
  },
];
