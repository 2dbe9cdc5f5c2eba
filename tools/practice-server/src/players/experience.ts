export interface Experience {
  level: number;
  /** Towards the next level. */
  points: number;
}

export function pointsForNextLevel(level: number): number {
  return level >= 30 ? 9 * level - 158 : level >= 15 ? 5 * level - 38 : 2 * level + 7;
}

/** Points that overflow raise the level, and a debt lowers it. */
export function withPoints({ level, points }: Experience, added: number): Experience {
  for (points += added; points >= pointsForNextLevel(level); level++) points -= pointsForNextLevel(level);
  while (points < 0 && level > 0) points += pointsForNextLevel(--level);
  return { level, points: Math.max(0, points) };
}

/** The bar keeps its share. */
export function withLevel({ level, points }: Experience, next: number): Experience {
  if (next < 0) return { level: 0, points: 0 };
  return { level: next, points: Math.floor((points / pointsForNextLevel(level)) * pointsForNextLevel(next)) };
}
