import { type Point, printPoint } from '@lodewright/minecraft';
import { Injectable } from '@nestjs/common';
import { BlockTable } from '../../game/data/block-table.ts';
import { ServerBlocks } from '../../game/registries/server-blocks.ts';
import { inCommands } from '../../server/rcon/conditions.ts';
import { Rcon } from '../../server/rcon/rcon.ts';

/** Follows a line of sight with commands alone. A chain of tests says only whether all hold, so it halves them. */
@Injectable()
export class RconRay {
  constructor(
    private readonly rcon: Rcon,
    private readonly table: BlockTable,
    private readonly known: ServerBlocks,
  ) {}

  /** The place of the first point with something to see, or that is not loaded. -1 if there is none. */
  firstObstacle(dimension: string, points: Point[], throughWater: boolean): Promise<number> {
    const conditions = points.map(printPoint).map((at) => {
      const stops = ['lava', ...(throughWater ? [] : ['water'])].map((fluid) => ` unless block ${at} ${fluid}`);
      return `if block ${at} #replaceable${stops.join('')}`;
    });
    return this.firstFailing(dimension, conditions);
  }

  async isBlock(dimension: string, point: Point, id: string): Promise<boolean> {
    return this.holds(dimension, [`if block ${printPoint(point)} ${id}`]);
  }

  /** Null for a block that we have no data for, and undefined outside the loaded world. */
  async identify(dimension: string, point: Point): Promise<string | null | undefined> {
    if (!(await this.holds(dimension, [`unless block ${printPoint(point)} air`]))) return undefined;
    const ids = await this.known.accepted((await this.table.get()).ids);
    const conditions = ids.map((id) => `unless block ${printPoint(point)} ${id.replace('minecraft:', '')}`);
    return ids[await this.firstFailing(dimension, conditions)] ?? null;
  }

  private async firstFailing(dimension: string, conditions: string[]): Promise<number> {
    let passed = 0;
    for (let group of inCommands(
      conditions,
      String,
      this.rcon.maxOwnCommandBytes - `execute in ${dimension} `.length,
    )) {
      if (await this.holds(dimension, group)) {
        passed += group.length;
        continue;
      }
      while (group.length > 1) {
        const first = group.slice(0, group.length >> 1);
        const isClear = await this.holds(dimension, first);
        passed += isClear ? first.length : 0;
        group = isClear ? group.slice(first.length) : first;
      }
      return passed;
    }
    return -1;
  }

  private async holds(dimension: string, conditions: string[]): Promise<boolean> {
    return (await this.rcon.read(`execute in ${dimension} ${conditions.join(' ')}`)).startsWith('Test passed');
  }
}
