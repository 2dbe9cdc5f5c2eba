import type { Area, BotEventType, Landmark, Place, Survey } from '@lodewright/contracts';
import type { BookData } from '@lodewright/crafting';
import type { Point } from './point.ts';

/** What the settings and the server's folder allow. */
export interface Rules {
  minHealth: number;
  hideBuriedOre: boolean;
  leavesAtNight: boolean;
  /** The radius from `server.properties`, where we have it. */
  spawnProtection?: number;
  areas: Pick<Area, 'dimension' | 'min' | 'max'>[];
}

export interface Progress {
  step: string;
  done: number;
  total: number | null;
}

export interface Noticed {
  type: BotEventType;
  message: string;
  place: Place;
}

export interface Sighting {
  dimension: string;
  chunks: Survey[];
  landmarks: Landmark[];
}

/** What the bot's process may ask of the connector. */
export type Host = {
  progress(input: { id: string; progress: Progress }): void;
  notice(event: Noticed): void;
  /** Where a player is, by RCON, so at any distance. */
  locate(input: { uuid: string }): Promise<Place & { health: number }>;
  record(sighting: Sighting): Promise<{ newChunks: number; newPlaces: number }>;
  /** The middle of the best unmapped chunk. */
  frontier(input: { place: Place; yaw: number }): Promise<Omit<Point, 'y'> | null>;
  unreachable(input: { dimension: string; x: number; z: number }): Promise<void>;
  /** The bot keeps sleeping players from skipping the night, and has no bed. */
  leaveForNight(): Promise<void>;
  recipes(): Promise<BookData>;
  /** The remembered containers that this job may open, with their contents. */
  chests(input: { id: string; place: Place }): Promise<Landmark[]>;
};
