import type { Compound } from '../nbt/tag.ts';
import type { Objective, Team } from '../scoreboard/scoreboard.ts';
import type { Text } from '../text/text.ts';
import type { Position } from '../world/position.ts';

export const DIFFICULTIES = ['peaceful', 'easy', 'normal', 'hard'] as const;

export interface BossBar {
  id: string;
  uuid: string;
  name: Text;
  color: string;
  style: string;
  value: number;
  max: number;
  visible: boolean;
  /** UUIDs, of players online or not. */
  players: Set<string>;
}

/** What is saved for the world as a whole. Plain data. */
export interface Level {
  gameTime: number;
  dayTime: number;
  weather: 'clear' | 'rain' | 'thunder';
  difficulty: (typeof DIFFICULTIES)[number];
  /** Only the rules that were set, by their names before 1.21.11. */
  rules: Map<string, boolean | number>;
  storage: Map<string, Compound>;
  bossBars: Map<string, BossBar>;
  objectives: Map<string, Objective>;
  /** The name of the objective that is shown there. */
  sidebar?: string;
  teams: Map<string, Team>;
  forcedChunks: Map<string, Set<string>>;
  stirredBlocks: Map<string, Map<string, Position>>;
  /** The keys of the chunks where a wild animal has died. */
  huntedChunks: Set<string>;
}

export function newLevel(): Level {
  return {
    gameTime: 0,
    dayTime: 0,
    weather: 'clear',
    difficulty: 'easy',
    rules: new Map(),
    storage: new Map(),
    bossBars: new Map(),
    objectives: new Map(),
    teams: new Map(),
    forcedChunks: new Map(),
    stirredBlocks: new Map(),
    huntedChunks: new Set(),
  };
}
