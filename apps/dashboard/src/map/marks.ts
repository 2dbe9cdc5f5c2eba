import type { Flat } from './address.ts';

/** The map is dark in both themes, so these are too. Later layers are drawn over earlier ones. */
export const LAYERS = {
  areas: { title: 'Areas and places', noun: 'Place', colour: '#7df0cd' },
  rules: { title: 'Rules', noun: 'Rule', colour: '#ff9bea' },
  edits: { title: 'Edits', noun: 'Edit', colour: '#ffd84d' },
  deaths: { title: 'Deaths', noun: 'Death', colour: '#ff6b61' },
  players: { title: 'Players', noun: 'Player', colour: '#6fd7ff' },
  bots: { title: 'Bots', noun: 'Bot', colour: '#ff9a57' },
};
export type LayerName = keyof typeof LAYERS;

export interface Point extends Flat {
  y: number;
}

export interface Box {
  from: Point;
  to: Point;
}

export type Region = Box & { dimension: string };

/** Something on the map. */
export interface Mark {
  key: string;
  layer: LayerName;
  title: string;
  /** A player may have written the title. */
  isPlayerText?: boolean;
  /** Its label shows only close up. */
  isMinor?: boolean;
  detail?: string;
  at?: string;
  dimension: string;
  point: Point;
  box?: Box;
  /** Where a bot looks, as the game counts it. */
  yaw?: number;
  link?: { words: string; href: string };
}

/** The corners as lowest and highest. */
export function sorted({ from, to }: Box): Box {
  const corner = (pick: (a: number, b: number) => number): Point => ({
    x: Math.floor(pick(from.x, to.x)),
    y: Math.floor(pick(from.y, to.y)),
    z: Math.floor(pick(from.z, to.z)),
  });
  return { from: corner(Math.min), to: corner(Math.max) };
}

export function boxed({ from, to }: Box): Pick<Mark, 'point' | 'box'> {
  return {
    box: sorted({ from, to }),
    point: { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2, z: (from.z + to.z) / 2 },
  };
}
