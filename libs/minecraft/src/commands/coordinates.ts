import type { Point } from '../blocks/box.ts';

/** Where a command runs. What we do not know is undefined, as the console's own position is. */
export interface Stance {
  dimension: string;
  position?: Point;
  /** In degrees. */
  rotation?: { yaw: number; pitch: number };
}

const NUMBER = /^-?(\d+\.?\d*|\.\d+)$/;

/** One `5`, `~` or `~-2.5`. NaN if it is none, or if its base is unknown. */
export function resolveNumber(word: string | undefined, base: number | undefined): number {
  const text = word?.replace(/^~/, '') ?? 'none';
  const value = NUMBER.test(text) ? Number(text) : word === '~' ? 0 : NaN;
  return word?.startsWith('~') ? (base ?? NaN) + value : value;
}

/** With `centres`, a whole x or z means the middle of its block, as in `execute positioned`. */
export function resolvePosition(words: string[], { position, rotation }: Stance, centres = false): Point | undefined {
  const middle = (word = ''): number => (centres && /^-?\d+$/.test(word) ? 0.5 : 0);
  let point = {
    x: resolveNumber(words[0], position?.x) + middle(words[0]),
    y: resolveNumber(words[1], position?.y),
    z: resolveNumber(words[2], position?.z) + middle(words[2]),
  };
  if (position && rotation && words.length === 3 && words.every((word) => word.startsWith('^'))) {
    const [left = NaN, up = NaN, ahead = NaN] = words.map((word) => resolveNumber(word.replace('^', '~'), 0));
    const [yaw, pitch] = [(rotation.yaw * Math.PI) / 180, (rotation.pitch * Math.PI) / 180];
    const level = ahead * Math.cos(pitch) + up * Math.sin(pitch);
    // Rounded, or the cosine of a right angle would push a position into the block before.
    const plus = (base: number, offset: number): number => base + Math.round(offset * 1e9) / 1e9;
    point = {
      x: plus(position.x, left * Math.cos(yaw) - level * Math.sin(yaw)),
      y: plus(position.y, up * Math.cos(pitch) - ahead * Math.sin(pitch)),
      z: plus(position.z, left * Math.sin(yaw) + level * Math.cos(yaw)),
    };
  }
  return Object.values(point).every(Number.isFinite) ? point : undefined;
}

/**
 * The stance after a step of `execute` that needs nothing from the world. Undefined for one that does, such as `at`,
 * and for one that we do not follow.
 */
export function stanceAfter(step: string, stance: Stance): Stance | undefined {
  const [kind, ...words] = step.split(' ');
  const { position, rotation } = stance;
  if (kind === 'if' || kind === 'unless' || kind === 'store' || step === 'anchored feet') return stance;
  if (['as', 'over', 'entity'].includes(words[0] ?? '')) return undefined;
  if (kind === 'positioned') return { ...stance, position: resolvePosition(words, stance, true) };
  if (kind === 'rotated') {
    const [yaw, pitch] = [resolveNumber(words[0], rotation?.yaw), resolveNumber(words[1], rotation?.pitch)];
    return { ...stance, rotation: Number.isFinite(yaw + pitch) ? { yaw, pitch } : undefined };
  }
  if (kind === 'facing') {
    const target = resolvePosition(words, stance, true);
    if (!target || !position) return { ...stance, rotation: undefined };
    const [x, y, z] = [target.x - position.x, target.y - position.y, target.z - position.z];
    const degrees = (rise: number, run: number): number => (Math.atan2(rise, run) * 180) / Math.PI;
    return { ...stance, rotation: { yaw: degrees(-x, z), pitch: degrees(-y, Math.hypot(x, z)) } };
  }
  if (kind === 'align') {
    const aligned = (axis: keyof Point, value: number): number =>
      words[0]?.includes(axis) ? Math.floor(value) : value;
    return {
      ...stance,
      position: position && { x: aligned('x', position.x), y: aligned('y', position.y), z: aligned('z', position.z) },
    };
  }
  if (kind !== 'in') return undefined;
  const dimension = fullId(words[0] ?? '');
  const ratio =
    dimension === stance.dimension ? 1 : (SCALES.get(stance.dimension) ?? NaN) / (SCALES.get(dimension) ?? NaN);
  return {
    dimension,
    rotation,
    position: position && ratio ? { x: position.x * ratio, y: position.y, z: position.z * ratio } : undefined,
  };
}

const SCALES = new Map(Object.entries({ 'minecraft:overworld': 1, 'minecraft:the_nether': 8, 'minecraft:the_end': 1 }));

export const fullId = (id: string): string => (id.indexOf(':') > 0 ? id : `minecraft:${id.replace(':', '')}`);
