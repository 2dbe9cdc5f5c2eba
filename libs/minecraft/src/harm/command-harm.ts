import { BlueprintError, parseBlockState } from '../blocks/block-state.ts';
import { hasSideEffects } from '../commands/effects.ts';
import type { Link } from '../commands/parse-command.ts';
import { reachOf, senderOf, splitArguments } from '../commands/targets.ts';
import { withoutGameNamespace } from '../gate/ids.ts';
import { harmOfBlock } from './block-harm.ts';
import { isHarmlessGift, isTameMob, KIND_EFFECTS } from './gifts.ts';

const MAX_EFFECT_SECONDS = 3_600;
/** Some effects overflow at high levels, and instant health then kills. */
const MAX_AMPLIFIER = 4;
/** Every client in range draws each one, and too many crash it. */
const MAX_PARTICLES = 1_000;
const MAX_LARGE_PARTICLES = 10;
const MAX_REPEATS = 1_000;
/** So much experience counts as one item. */
const POINTS_PER_ITEM = 20;

/** What a harmless command adds to the world. */
interface Amounts {
  /** For each player who gets them. */
  items?: number;
  mobs?: number;
}

/** A sentence that says what harm it could do, or else how much it adds. */
type Finding = string | Amounts;

interface Call {
  words: string[];
  uses: Link['uses'];
  /** How often its wrappers can run it. */
  repeats: number;
  isPlayers: (target: string | undefined) => boolean;
}

const UNLISTED = 'It is not one of the commands that are known to be harmless.';

/** NaN for anything but a whole number, so that every comparison with it fails. */
const whole = (word: string | undefined, absent: number): number =>
  word === undefined ? absent : /^\d{1,9}$/.test(word) ? Number(word) : NaN;

const always = (): Finding => ({});
const onlyIf = (isHarmless: boolean, harm = UNLISTED): Finding => (isHarmless ? {} : harm);
const startsWith =
  (...actions: string[]) =>
  ({ words }: Call): Finding =>
    onlyIf(actions.includes(words[0] ?? ''));

function placing([block = '', ...modes]: string[]): Finding {
  if (modes.includes('destroy')) return 'It drops the blocks that it breaks, and no undo takes the items back.';
  try {
    const harm = harmOfBlock(parseBlockState(block));
    return onlyIf(harm === undefined, `It places a block that ${harm}.`);
  } catch (error) {
    if (error instanceof BlueprintError) return 'It places a block that cannot be checked.';
    throw error;
  }
}

/** A command that has no row here is taken for harmful. */
const JUDGES: Record<string, (call: Call) => Finding> = {
  ...Object.fromEntries(['execute', 'return', 'help', 'list', 'locate', 'version'].map((name) => [name, always])),
  ...Object.fromEntries(['me', 'msg', 'say', 'tellraw', 'title', 'playsound', 'stopsound'].map((n) => [n, always])),
  attribute: ({ words }) => onlyIf(words[2] === 'get' || (words[2] === 'base' && words[3] === 'get')),
  bossbar: startsWith('get', 'list'),
  data: startsWith('get'),
  difficulty: ({ words }) => onlyIf(words.length === 0),
  forceload: startsWith('query'),
  gamerule: ({ words }) => onlyIf(words.length === 1),
  random: ({ words }) => onlyIf(['value', 'roll'].includes(words[0] ?? '') && words.length === 2),
  recipe: startsWith('give'),
  scoreboard: ({ words }) => onlyIf(['get', 'list'].includes(words[1] ?? '')),
  tag: ({ words }) => onlyIf(words[1] === 'list'),
  team: startsWith('list'),
  time: startsWith('set', 'add', 'query'),
  weather: always,
  worldborder: startsWith('get'),

  setblock: ({ words }) => placing(words.slice(3)),
  fill: ({ words }) => placing(words.slice(6)),
  // What it copies is in the world, where its caller must look.
  clone: always,

  give({ words, uses, repeats }) {
    const count = whole(words[2], 1);
    if (!isHarmlessGift(uses)) return 'It gives an item that destroys, makes mobs or has unusual powers.';
    return count >= 0 ? { items: count * repeats } : UNLISTED;
  },
  experience({ words: [action, , amount, unit], repeats }) {
    if (action === 'query') return {};
    const count = whole(amount, NaN);
    if (action !== 'add' || Number.isNaN(count)) return 'It can take experience away.';
    return { items: Math.ceil(count / (unit === 'levels' ? 1 : POINTS_PER_ITEM)) * repeats };
  },
  effect({ words: [action, target, effect = '', seconds, amplifier], isPlayers }) {
    if (action !== 'give' || !KIND_EFFECTS.has(withoutGameNamespace(effect))) return 'It is not a kind effect.';
    // Healing hurts the undead, and strength helps a monster.
    if (!isPlayers(target)) return 'It can reach mobs as well as players.';
    const isMild = whole(seconds, 0) <= MAX_EFFECT_SECONDS && whole(amplifier, 0) <= MAX_AMPLIFIER;
    return onlyIf(isMild, `It lasts over ${MAX_EFFECT_SECONDS} s, or its amplifier is over ${MAX_AMPLIFIER}.`);
  },
  summon: ({ uses, repeats }) =>
    isTameMob(uses) ? { mobs: repeats } : 'It summons something other than a plain, tame animal.',
  particle({ words, repeats }) {
    // Until 1.20.4 a particle's options were arguments too, so the count is found from the end.
    const mode = words.findIndex((word) => word === 'force' || word === 'normal');
    const numbers = mode < 0 ? words : words.slice(0, mode);
    const count = numbers.length < 9 ? 1 : Math.max(1, whole(numbers.at(-1), 1));
    const limit = /elder_guardian|emitter/.test(words[0] ?? '') ? MAX_LARGE_PARTICLES : MAX_PARTICLES;
    return onlyIf(
      count * repeats <= limit,
      `It can show over ${limit} such particles, which can crash a player's game.`,
    );
  },
};

export interface CommandHarm extends Required<Amounts> {
  /** A sentence of our own that says why it needs a yes. Undefined if it is known to be harmless. */
  harm: string | undefined;
  /** How often its wrappers can run it. */
  repeats: number;
}

/**
 * Judges a command by what it can do, behind any wrappers. A block edit is judged by what it places: its size, its
 * place and what a `clone` copies depend on the world.
 */
export function judgeHarm(links: readonly Link[], playersOnline: number): CommandHarm {
  const sender = senderOf(links, playersOnline);
  const find = (): Finding => {
    const { vanilla = '', arguments: text = '', uses = [] } = links.at(-1) ?? {};
    if (links.some(hasSideEffects)) return 'Its "execute" stores a result or summons something.';
    if (!Object.hasOwn(JUDGES, vanilla)) return UNLISTED;
    const isPlayers = (target = ''): boolean => reachOf(target, sender, playersOnline).onlyPlayers;
    const finding = JUDGES[vanilla]?.({ words: splitArguments(text), uses, repeats: sender.most, isPlayers });
    const isRead = /^(?:execute|data|attribute|scoreboard|tag)$/.test(vanilla);
    const forks = links.flatMap(({ steps }) => steps).filter((step) => /^(?!if |unless ).*@[ae]/.test(step)).length;
    // A query may look at every entity once. Two such steps square that, which stalls the server.
    if (typeof finding === 'object' && sender.most > MAX_REPEATS && !(isRead && forks <= 1))
      return `Its "execute" can run it over ${MAX_REPEATS} times. Name the players, or give the selector a limit.`;
    return finding ?? UNLISTED;
  };
  const finding = find();
  const nothing = { harm: undefined, items: 0, mobs: 0, repeats: sender.most };
  return typeof finding === 'string' ? { ...nothing, harm: finding } : { ...nothing, ...finding };
}
