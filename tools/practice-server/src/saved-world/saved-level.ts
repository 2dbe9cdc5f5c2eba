import { GAME_RULES } from '../game/game-rules.ts';
import { DIFFICULTIES, type Level } from '../game/level.ts';
import { fullId } from '../game/version.ts';
import { child, numberOf, stringOf, type Tag } from '../nbt/tag.ts';

/** The time, weather, difficulty and game rules of a level.dat. */
export function savedLevel(data: Tag | undefined): Partial<Level> {
  if (!data) return {};
  const number = (key: string): number | undefined => numberOf(child(data, key));
  const rules: Level['rules'] = new Map();
  for (const [name, [usual, newName]] of Object.entries(GAME_RULES)) {
    // Rules are strings until 1.21.10, and then numbers under their new names.
    const text = stringOf(child(child(data, 'GameRules'), name))
      ?.replace('true', '1')
      .replace('false', '0');
    const value = Number(text ?? numberOf(child(child(data, 'game_rules'), fullId(newName))));
    if (Number.isInteger(value)) rules.set(name, typeof usual === 'boolean' ? value !== 0 : value);
  }
  return {
    gameTime: number('Time') ?? 0,
    dayTime: number('DayTime') ?? 0,
    weather: number('raining') ? (number('thundering') ? 'thunder' : 'rain') : 'clear',
    difficulty: DIFFICULTIES[number('Difficulty') ?? 1] ?? 'easy',
    rules,
  };
}

export function savedSeed(data: Tag | undefined): bigint | undefined {
  const seed = child(child(data, 'WorldGenSettings'), 'seed');
  return seed?.type === 'long' ? seed.value : undefined;
}
