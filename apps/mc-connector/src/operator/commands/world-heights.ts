import { Failure } from '@lodewright/contracts';
import type { Box, Point, Region } from '@lodewright/minecraft';
import { Injectable } from '@nestjs/common';
import { GameData } from '../../game/data/game-data.ts';
import { BlockCommands } from './block-commands.ts';

interface Range {
  min: number;
  max: number;
}

/** Datapacks make worlds higher, so the server is asked about anything beyond these. */
const USUAL: [string, Range][] = [
  ['minecraft:overworld', { min: -64, max: 319 }],
  ['minecraft:the_nether', { min: 0, max: 255 }],
  ['minecraft:the_end', { min: 0, max: 255 }],
];

/** Which heights a dimension has. The caller keeps the chunks loaded. */
@Injectable()
export class WorldHeights {
  private readonly known: () => Promise<Map<string, { inside: Range; outside: Range }>>;

  constructor(
    private readonly commands: BlockCommands,
    data: GameData,
  ) {
    const unbounded = (): Range => ({ min: -Infinity, max: Infinity });
    this.known = data.cached(() =>
      Promise.resolve(new Map(USUAL.map(([id, usual]) => [id, { inside: { ...usual }, outside: unbounded() }]))),
    );
  }

  async has(dimension: string, point: Point): Promise<boolean> {
    const known = await this.known();
    const { y } = point;
    const ranges = known.get(dimension);
    if (ranges && y >= ranges.inside.min && y <= ranges.inside.max) return true;
    if (ranges && (y <= ranges.outside.min || y >= ranges.outside.max)) return false;
    // Most worlds end where they usually do, and one question then settles every height beyond.
    const next = ranges && Math.max(ranges.inside.min - 1, Math.min(y, ranges.inside.max + 1));
    if (next !== undefined && next !== y && !(await this.has(dimension, { ...point, y: next }))) return false;
    const isInside = await this.commands.isInWorld(dimension, point);
    if (ranges) ranges[isInside ? 'inside' : 'outside'][y < ranges.inside.min ? 'min' : 'max'] = y;
    else if (isInside) known.set(dimension, { inside: { min: y, max: y }, outside: { min: -Infinity, max: Infinity } });
    return isInside;
  }

  /** Throws `out_of_world`. */
  async require({ dimension, box }: Region): Promise<void> {
    for (const y of [box.min.y, box.max.y]) {
      if (await this.has(dimension, { ...box.min, y })) continue;
      throw new Failure(
        'out_of_world',
        `The height ${y} is outside the world, so nothing ran. The overworld is usually -64 to 319, and other dimensions 0 to 255.`,
      );
    }
  }

  /** As much of `box` as the world is known to have, with no question asked. It has the heights of `core`. */
  async trim(dimension: string, { min, max }: Box, core: Box): Promise<Box> {
    const inside = (await this.known()).get(dimension)?.inside ?? { min: Infinity, max: -Infinity };
    return {
      min: { ...min, y: Math.max(min.y, Math.min(core.min.y, inside.min)) },
      max: { ...max, y: Math.min(max.y, Math.max(core.max.y, inside.max)) },
    };
  }

  /** As much of the box as the world has. */
  async clip(dimension: string, box: Box): Promise<Box> {
    const [min, max] = [{ ...box.min }, { ...box.max }];
    while (min.y < max.y && !(await this.has(dimension, min))) min.y++;
    while (max.y > min.y && !(await this.has(dimension, max))) max.y--;
    return { min, max };
  }
}
