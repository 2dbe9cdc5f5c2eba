import { OVERWORLD } from '@lodewright/tools';
import { addCount } from '@lodewright/world';
import { Injectable } from '@nestjs/common';
import { GameData } from '../../game/data/game-data.ts';
import { parseCount } from '../../game/entities/entity-search.ts';
import { numbersIn, rowsIn } from '../../game/players/place-replies.ts';
import { Registries } from '../../game/registries/registries.ts';
import { Rcon } from '../../server/rcon/rcon.ts';

/** The game writes out all of an entity's data to give its position, so a lagging server is asked for few. */
const SAMPLE = 600;
const MAX_DIMENSIONS = 12;
const REPLY_MS = 20_000;

export interface ChunkPlace {
  dimension: string;
  x: number;
  z: number;
}

export interface SampledChunk extends ChunkPlace {
  /** Scaled up from the sample. */
  estimate: number;
  /** Of the sampled entities that have the game's own name. */
  types: Map<string, number>;
}

export const keyOfChunk = ({ dimension, x, z }: ChunkPlace): string => `${dimension} ${x} ${z}`;

/** The entities that are loaded, and so cost time, by commands. */
@Injectable()
export class LiveEntities {
  private readonly typesByName: () => Promise<Map<string, string>>;

  constructor(
    private readonly rcon: Rcon,
    private readonly registries: Registries,
    data: GameData,
  ) {
    this.typesByName = data.cached(async () => {
      const named = [...(await data.language())].filter(([key]) => key.startsWith('entity.minecraft.'));
      // A villager goes by its trade.
      return new Map(named.map(([key, name]) => [name, `minecraft:${key.split('.')[2]}`]));
    });
  }

  async sample(more: Iterable<string>): Promise<{ total: number; chunks: SampledChunk[] }> {
    const known = [OVERWORLD, ...(await this.registries.all()).ids.get('dimension'), ...more];
    const [types, chunks] = [await this.typesByName(), new Map<string, SampledChunk>()];
    let total = 0;
    for (const dimension of [...new Set(known)]
      .filter((id) => /^[\w.-]+:[\w./-]+$/.test(id))
      .slice(0, MAX_DIMENSIONS)) {
      // Any distance confines a selector to one dimension.
      const all = 'distance=0..,type=!player';
      const reply = await this.ask(dimension, `if entity @e[${all}]`);
      const count = reply.startsWith('Unknown dimension') ? 0 : parseCount(reply);
      if (count === 0) continue;
      total += count;
      const sample = `as @e[${all},sort=random,limit=${SAMPLE}] run data get entity @s Pos`;
      for (const row of rowsIn(await this.ask(dimension, sample), 'Pos')) {
        const [x = 0, , z = 0] = numbersIn(row);
        const place = { dimension, x: Math.floor(x) >> 4, z: Math.floor(z) >> 4 };
        const chunk = chunks.get(keyOfChunk(place)) ?? { ...place, estimate: 0, types: new Map<string, number>() };
        chunks.set(keyOfChunk(place), chunk);
        chunk.estimate += Math.max(1, count / SAMPLE);
        const type = types.get(row.displayName.trim());
        if (type) addCount(chunk.types, type, 1);
      }
    }
    return { total, chunks: [...chunks.values()] };
  }

  /** Undefined if the chunk is not loaded. */
  async countIn({ dimension, x, z }: ChunkPlace): Promise<{ entities: number; items: number } | undefined> {
    if (!(await this.ask(dimension, `if loaded ${x * 16} 0 ${z * 16}`)).startsWith('Test passed')) return undefined;
    const column = `x=${x * 16},y=-2048,z=${z * 16},dx=15,dy=4096,dz=15`;
    const count = async (types: string): Promise<number> =>
      parseCount(await this.ask(dimension, `if entity @e[${column},${types}]`));
    return { entities: await count('type=!item,type=!player'), items: await count('type=item') };
  }

  private ask(dimension: string, steps: string): Promise<string> {
    return this.rcon.read(`execute in ${dimension} ${steps}`, REPLY_MS);
  }
}
