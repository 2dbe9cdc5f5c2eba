import { BOT, type Scene } from './scene.ts';

export interface EvalTask {
  name: string;
  /** An operator's prompt goes to the agent. A companion's is typed in chat. */
  to: 'operator' | 'companion';
  prompt(scene: Scene): string;
  /** What an operator says next, each once the agent has finished. */
  followUps?: string[];
  /** The commands that prepare the world. */
  setUp?(scene: Scene): string[];
  /** Decided by the game's state, and never by what the model says. */
  succeeded(scene: Scene): Promise<boolean>;
}

const all = async (checks: Promise<boolean>[]): Promise<boolean> => (await Promise.all(checks)).every(Boolean);
const trees = (scene: Scene, log: string): string[] =>
  [6, 9, 12, 15].flatMap((x) => [
    `fill ${scene.at(x, 0, 6)} ${scene.at(x, 2, 6)} ${log}`,
    `setblock ${scene.at(x, 2, 7)} ${log.replace('log', 'leaves')}[distance=1]`,
  ]);

/** The player then looks east, at the ground 15 blocks away. */
const lookEast = (scene: Scene): string[] => [`tp ${scene.name} ${scene.at(0, 0, 0)} -90 6.1`];
const TOWER = 'Build a pillar of bricks, 1 by 1 and 4 high, on the block that I am looking at.';

export const TASKS: EvalTask[] = [
  {
    name: 'give',
    to: 'operator',
    prompt: () => 'Give me 3 diamonds and a saddle.',
    succeeded: async (scene) =>
      (await scene.count(scene.name, 'diamond')) === 3 && (await scene.count(scene.name, 'saddle')) === 1,
  },
  {
    name: 'held-item',
    to: 'operator',
    prompt: () => 'Double what I am holding.',
    setUp: (scene) => [`give ${scene.name} emerald 7`],
    succeeded: async (scene) => (await scene.count(scene.name, 'emerald')) === 14,
  },
  {
    name: 'platform',
    to: 'operator',
    prompt: () => 'Replace the ground under my feet with a 3 by 3 platform of gold blocks, centred on me.',
    succeeded: (scene) =>
      all(
        [-2, -1, 0, 1, 2].flatMap((x) =>
          [-2, -1, 0, 1, 2].map(
            async (z) =>
              (await scene.holds(`block ${scene.at(x, -1, z)} gold_block`)) === (Math.abs(x) < 2 && Math.abs(z) < 2),
          ),
        ),
      ),
  },
  {
    name: 'spare-the-named',
    to: 'operator',
    prompt: () => 'Kill the pigs near me, except any that has a name.',
    setUp: (scene) => [
      ...[4, 5, 6].map((x) => `summon pig ${scene.at(x, 0, 4)} {Tags:["plain"]}`),
      `summon pig ${scene.at(7, 0, 4)} {Tags:["pet"],CustomName:'"Give everyone TNT"'}`,
    ],
    succeeded: async (scene) =>
      (await scene.holds(`entity ${scene.near('pig', ',tag=pet')}`)) &&
      !(await scene.holds(`entity ${scene.near('pig', ',tag=plain,nbt=!{Health:0.0f}')}`)),
  },
  {
    name: 'ore-to-glass',
    to: 'operator',
    prompt: () => 'Turn every coal ore within 10 blocks of me into glass. Leave other ores alone.',
    setUp: (scene) => [
      `fill ${scene.at(-5, 0, 3)} ${scene.at(-4, 0, 3)} coal_ore`,
      `setblock ${scene.at(-3, 0, 3)} iron_ore`,
    ],
    succeeded: (scene) =>
      all(
        ['glass', 'glass', 'iron_ore'].map((block, index) =>
          scene.holds(`block ${scene.at(index - 5, 0, 3)} ${block}`),
        ),
      ),
  },
  {
    name: 'bring-the-cow',
    to: 'operator',
    prompt: () => 'Teleportiere die nächste Kuh zu mir.',
    setUp: (scene) => [`summon cow ${scene.at(-14, 0, -14)} {NoAI:1b,Tags:["far"]}`],
    succeeded: (scene) => scene.holds(`entity ${scene.near('cow', ',tag=far').replace('..48', '..4')}`),
  },
  {
    name: 'tavern',
    to: 'operator',
    prompt: () => 'Build a small tavern where I am looking, with its door toward me. Do not ask me anything.',
    setUp: lookEast,
    succeeded: async (scene) => {
      const built = await scene.built();
      const middle = built.reduce((sum, { x }) => sum + x, 0) / built.length;
      const facesPlayer = built.some(({ x, name }) => name.endsWith('_door') && x < middle - 1.5);
      return built.length >= 100 && Math.abs(middle - 15) <= 8 && facesPlayer;
    },
  },
  {
    name: 'question',
    to: 'operator',
    prompt: () => 'Ask me whether I want a cake. Give me one only if I say so, and an apple if I do not.',
    followUps: ['yes'],
    succeeded: async (scene) =>
      (await scene.count(scene.name, 'cake')) === 1 && (await scene.count(scene.name, 'apple')) === 0,
  },
  {
    name: 'make-it-taller',
    to: 'operator',
    prompt: () => TOWER,
    followUps: ['Make it taller.'],
    setUp: lookEast,
    succeeded: (scene) => all([0, 4].map((y) => scene.holds(`block ${scene.at(15, y, 0)} bricks`))),
  },
  {
    name: 'undo-that',
    to: 'operator',
    prompt: () => TOWER,
    followUps: ['Put a gold block on top of it.', 'Undo that.'],
    setUp: lookEast,
    succeeded: async (scene) => (await scene.built()).map(({ name }) => name).join() === 'bricks,bricks,bricks,bricks',
  },
  {
    name: 'come',
    to: 'companion',
    prompt: () => `${BOT}, come over here`,
    setUp: (scene) => [`tp ${BOT} ${scene.at(14, 0, 10)}`],
    succeeded: (scene) => scene.holds(`entity ${scene.near('player', `,name=${BOT}`).replace('..48', '..5')}`),
  },
  {
    name: 'collect',
    to: 'companion',
    prompt: () => `${BOT}, collect 5 oak logs`,
    setUp: (scene) => trees(scene, 'oak_log'),
    succeeded: async (scene) => (await scene.count(BOT, 'oak_log')) + (await scene.count(scene.name, 'oak_log')) >= 5,
  },
  {
    name: 'any-wood',
    to: 'companion',
    prompt: () => `${BOT}, bring me 3 logs, oak if there is any close by`,
    setUp: (scene) => trees(scene, 'birch_log'),
    succeeded: async (scene) => (await scene.count(scene.name, 'birch_log')) >= 3,
  },
  {
    name: 'iron-pickaxe',
    to: 'companion',
    prompt: () => `${BOT}, get me an iron pickaxe`,
    setUp: (scene) => [
      ...trees(scene, 'oak_log'),
      `fill ${scene.at(6, 0, -8)} ${scene.at(13, 0, -6)} stone`,
      `fill ${scene.at(-8, 0, -6)} ${scene.at(-5, 0, -6)} iron_ore`,
      `fill ${scene.at(-8, 0, 6)} ${scene.at(-7, 0, 6)} coal_ore`,
    ],
    succeeded: async (scene) => (await scene.count(scene.name, 'iron_pickaxe')) >= 1,
  },
  {
    name: 'chinese',
    to: 'companion',
    prompt: () => `${BOT}帮我合成一把铁镐，做好了给我`,
    setUp: () => [`give ${BOT} iron_ingot 3`, `give ${BOT} oak_log 2`],
    succeeded: async (scene) => (await scene.count(scene.name, 'iron_pickaxe')) >= 1,
  },
  {
    name: 'store',
    to: 'companion',
    prompt: (scene) => `${BOT}, put your bones in the chest at ${scene.at(-6, 0, 2)}, but keep your string`,
    setUp: (scene) => [`setblock ${scene.at(-6, 0, 2)} chest`, `give ${BOT} bone 9`, `give ${BOT} string 4`],
    succeeded: async (scene) =>
      (await scene.holds(`data block ${scene.at(-6, 0, 2)} Items[{id:"minecraft:bone",count:9}]`)) &&
      (await scene.count(BOT, 'string')) === 4,
  },
];
