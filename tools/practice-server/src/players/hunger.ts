export const FULL = 20;

export interface Hunger {
  food: number;
  saturation: number;
  /** Each 4 of it costs a point of saturation, or else of food. */
  exhaustion: number;
  /** Ticks towards the next point of health gained or lost. */
  timer: number;
}

export function fullHunger(): Hunger {
  return { food: FULL, saturation: 5, exhaustion: 0, timer: 0 };
}

export function feed(hunger: Hunger, food: number, saturation: number): void {
  hunger.food = Math.min(FULL, hunger.food + food);
  hunger.saturation = Math.min(hunger.food, hunger.saturation + saturation);
}
