import { readGameData } from '@lodewright/game-data';
import { type BlockData, Blocks } from '@lodewright/world';
import { Injectable } from '@nestjs/common';
import { GameData } from './game-data.ts';

/** From the nearest version that we have data for. A newer or modded server has more. */
@Injectable()
export class BlockTable {
  readonly get: () => Promise<Blocks>;

  constructor(data: GameData) {
    this.get = data.cached(async () => new Blocks(readGameData<BlockData[]>(await data.dataVersion(), 'blocks') ?? []));
  }
}
