import { Failure, getMemory, type Landmark, landmarkSchema, type Principal } from '@lodewright/contracts';
import { Tool } from '@lodewright/service';
import {
  type Caller,
  exploreNext,
  mapView,
  memoryVerify,
  observe,
  OVERWORLD,
  type ToolInput,
  type ToolOutput,
} from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { WorldMemory } from '../../game/world/world-memory.ts';
import { directionOf } from '../map/frontier.ts';
import { WorldMap } from '../map/world-map.ts';
import { BotRegistry } from '../registry/bot-registry.ts';
import { drawMap } from './drawing.ts';

const MAX_PLACES_SHOWN = 20;
const IN_VIEW = 256;

const fullId = (name: string): string => `minecraft:${name}`;
const chunkOf = ({ x, z }: { x: number; z: number }): { x: number; z: number } => ({
  x: Math.floor(x) >> 4,
  z: Math.floor(z) >> 4,
});

@Injectable()
export class MapTools {
  constructor(
    private readonly bots: BotRegistry,
    private readonly map: WorldMap,
    private readonly memory: WorldMemory,
  ) {}

  @Tool(observe)
  async observe({ bot, radius }: ToolInput<typeof observe>): Promise<ToolOutput<typeof observe>> {
    const body = await this.bots.get(bot).rules.synced();
    const [update, { place }] = await Promise.all([body.ask('survey', radius), body.ask('pose', undefined)]);
    const notable = new Map<string, number>();
    for (const [name, count] of update.chunks.flatMap((chunk) => Object.entries(chunk.notable)))
      notable.set(name, (notable.get(name) ?? 0) + count);
    const gap = ({ x, y, z }: Landmark): number => Math.hypot(x - place.x, y - place.y, z - place.z);
    return {
      chunks: update.chunks.length,
      biomes: [...new Set(update.chunks.map(({ biome }) => biome))].filter((biome) => biome !== 'unknown').map(fullId),
      notable: [...notable].map(([name, count]) => ({ id: fullId(name), count })),
      places: update.landmarks
        .toSorted((a, b) => gap(a) - gap(b))
        .slice(0, MAX_PLACES_SHOWN)
        .map(({ x, y, z, block }) => ({ x, y, z, block: fullId(block) })),
      ...(await this.map.record(update)),
    };
  }

  @Tool(mapView)
  async view({ bot, x, z, radius, ...input }: ToolInput<typeof mapView>): Promise<ToolOutput<typeof mapView>> {
    // A map around a given position needs no bot.
    const own =
      x === undefined || this.bots.get(bot).connection.player
        ? (await this.bots.get(bot).connection.body.ask('pose', undefined)).place
        : undefined;
    const place = {
      x: x ?? own?.x ?? 0,
      y: 0,
      z: z ?? own?.z ?? 0,
      dimension: input.dimension ?? own?.dimension ?? OVERWORLD,
    };
    const [chunks, landmarks] = await Promise.all([
      this.map.around(place, radius),
      this.map.landmarks(place, (radius + 1) * 16 * Math.SQRT2),
    ]);
    const middle = chunkOf(place);
    const places = landmarks.filter(({ state }) => state === 'valid').map(chunkOf);
    return {
      ...drawMap({
        middle,
        radius,
        chunks,
        places,
        bot: own?.dimension === place.dimension ? chunkOf(own) : undefined,
      }),
      northWest: { x: (middle.x - radius) * 16, z: (middle.z - radius) * 16 },
      explored: chunks.filter(({ survey }) => survey).length,
    };
  }

  @Tool(exploreNext)
  async next({ bot, limit }: ToolInput<typeof exploreNext>): Promise<ToolOutput<typeof exploreNext>> {
    const { place, yaw } = await this.bots.get(bot).connection.body.ask('pose', undefined);
    const targets = (await this.map.frontier(place, yaw)).slice(0, limit);
    return { targets: targets.map((target) => ({ ...target, direction: directionOf(place, target) })) };
  }

  @Tool(memoryVerify)
  async verify(
    { bot, id }: ToolInput<typeof memoryVerify>,
    { principal }: Caller,
  ): Promise<ToolOutput<typeof memoryVerify>> {
    const { body } = this.bots.get(bot).connection;
    const { place } = await body.ask('pose', undefined);
    const saved =
      id === undefined
        ? await this.map.landmarks(place, IN_VIEW)
        : await this.savedPlace(id, place.dimension, principal);
    const blocks = await body.ask(
      'blocksAt',
      saved.map(({ x, y, z }) => ({ x, y, z })),
    );
    const checked = saved.flatMap(({ id, x, y, z, block }, index) => {
      const now = blocks[index];
      return now
        ? [
            {
              id,
              x,
              y,
              z,
              block,
              now,
              state: now === block ? 'valid' : now.endsWith('air') ? 'gone' : 'changed',
            } as const,
          ]
        : [];
    });
    if (id !== undefined && checked.length === 0)
      throw new Failure('not_in_view', "That place is out of the bot's view. Have it travel_to the memory first.");
    const landmarks = checked.map(({ x, y, z, block, state, now }) => ({
      x,
      y,
      z,
      block,
      state,
      now: state === 'changed' ? now : undefined,
    }));
    await this.map.record({ dimension: place.dimension, chunks: [], landmarks });
    return { places: checked.map((seen) => ({ ...seen, block: fullId(seen.block), now: fullId(seen.now) })) };
  }

  private async savedPlace(id: number, dimension: string, reader: Principal): Promise<(Landmark & { id: number })[]> {
    const { shelf, value, place } = await this.memory.ask(getMemory, { which: { id }, reader });
    if (shelf !== 'place')
      throw new Failure(
        'invalid_input',
        'Only a place that the bot saved names a block to check. recall with the tag "valid" finds those.',
      );
    return place?.dimension === dimension ? [{ id, ...landmarkSchema.parse(value) }] : [];
  }
}
