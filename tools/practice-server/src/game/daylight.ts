import type { Level } from './level.ts';

export const DAY = 24_000;

function isWithin({ dayTime }: Level, from: number, to: number): boolean {
  return dayTime % DAY >= from && dayTime % DAY <= to;
}

/** Whether beds work, and the undead are safe from the sun. */
export function isNight(level: Level): boolean {
  return (
    level.weather === 'thunder' ||
    (level.weather === 'rain' ? isWithin(level, 12_010, 23_991) : isWithin(level, 12_542, 23_459))
  );
}

/** Whether monsters spawn under the open sky. */
export function isDark(level: Level): boolean {
  return level.weather === 'thunder' || isWithin(level, 13_188, 22_812);
}
