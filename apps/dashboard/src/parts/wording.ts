const whole = new Intl.NumberFormat('en');
const brief = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 });

export const count = (number: number): string => whole.format(number);
export const roughly = (number: number): string => brief.format(number);
export const some = (number: number, noun: string): string => `${count(number)} ${noun}${number === 1 ? '' : 's'}`;

/** `minecraft:iron_ore` is "iron ore". */
export const spoken = (id: string): string => id.replace(/^minecraft:/, '').replaceAll('_', ' ');

export const position = ({ x, y, z }: { x: number; y: number; z: number }): string =>
  [x, y, z].map(Math.floor).join(', ');

/** A position with its dimension, which is the overworld unless it is given. */
export const whereabouts = (place: { x: number; y: number; z: number; dimension?: string }): string =>
  `${position(place)} in the ${visible(spoken(place.dimension ?? 'overworld').replace(/^the /, ''))}`;

export function duration(ms: number): string {
  if (ms < 1_000) return `${Math.round(ms)} ms`;
  if (ms < 60_000) return `${(ms / 1_000).toFixed(1)} s`;
  return `${Math.floor(ms / 60_000)} min ${Math.floor(ms / 1_000) % 60} s`;
}

/** Writes out what is invisible or reorders a line, so that text cannot pass for other text. A joiner is part of many emoji. */
export const visible = (text: string): string =>
  text.replace(
    /(?![\n\t\r\u200d])[\p{Cc}\p{Cf}]/gu,
    (found) => `\\u${(found.codePointAt(0) ?? 0).toString(16).padStart(4, '0')}`,
  );
