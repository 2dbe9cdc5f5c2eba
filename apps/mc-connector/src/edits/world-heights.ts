import type { Box, Point } from '@lodewright/minecraft';
import { Injectable } from '@nestjs/common';
import { GameData } from '../game-data/game-data.ts';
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
    const isInside = await this.commands.isInWorld(dimension, point);
    if (ranges) ranges[isInside ? 'inside' : 'outside'][y < ranges.inside.min ? 'min' : 'max'] = y;
    else if (isInside) known.set(dimension, { inside: { min: y, max: y }, outside: { min: -Infinity, max: Infinity } });
    return isInside;
  }

  /** As much of the box as the world has. */
  async clip(dimension: string, box: Box): Promise<Box> {
    const [min, max] = [{ ...box.min }, { ...box.max }];
    while (min.y < max.y && !(await this.has(dimension, min))) min.y++;
    while (max.y > min.y && !(await this.has(dimension, max))) max.y--;
    return { min, max };
  }
}
