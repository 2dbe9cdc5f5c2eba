import type { Body } from '../body.ts';
import type { Entity } from '../paths/chase.ts';
import { distance } from '../point.ts';

/** These leave a player alone until they are provoked. */
const NEUTRAL = ['enderman', 'zombified_piglin', 'piglin'];
const CUSTOM_NAME = 2;

/** The nearest first. */
export function entitiesNear({ bot, position }: Body, radius: number, test: (entity: Entity) => boolean): Entity[] {
  const gap = (entity: Entity): number => distance(entity.position, position);
  return Object.values(bot.entities)
    .filter((entity) => entity !== bot.entity && gap(entity) <= radius && test(entity))
    .sort((a, b) => gap(a) - gap(b));
}

export function isHostile({ bot }: Body, { name = '' }: Entity): boolean {
  return bot.registry.entitiesByName[name]?.category === 'Hostile mobs' && !NEUTRAL.includes(name);
}

/** A mob lies dying for a second before the server removes it. */
export function isAlive({ bot }: Body, entity: Entity): boolean {
  const { metadataKeys = [] } = (bot.registry.entitiesByName[entity.name ?? ''] ?? {}) as { metadataKeys?: string[] };
  return entity.isValid && (entity.metadata[metadataKeys.indexOf('health')] as unknown) !== 0;
}

export const isNamed = (entity: Entity): boolean => Boolean(entity.metadata[CUSTOM_NAME]);

export function customNameOf(entity: Entity): string | undefined {
  // prismarine-chat throws on some components that the game accepts.
  try {
    return isNamed(entity) ? entity.getCustomName()?.toString().slice(0, 200) : undefined;
  } catch {
    return undefined;
  }
}
