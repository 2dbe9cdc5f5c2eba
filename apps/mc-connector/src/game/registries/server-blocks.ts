import { parseBlockState } from '@lodewright/minecraft';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { inCommands, NOBODY } from '../../server/rcon/conditions.ts';
import { Rcon, SLOW_COMMAND_MS } from '../../server/rcon/rcon.ts';
import { BlockTable } from '../data/block-table.ts';
import { GameData } from '../data/game-data.ts';

const MAX_REMEMBERED = 100_000;

const conditionOf = (block: string): string => `if block 0 0 0 ${block}`;

/** Asks the server which blocks it knows. Our data can differ: mods add blocks, and experiments leave some off. */
@Injectable()
export class ServerBlocks {
  private readonly verdicts: () => Promise<LRUCache<string, boolean>>;

  constructor(
    private readonly rcon: Rcon,
    private readonly table: BlockTable,
    data: GameData,
  ) {
    this.verdicts = data.cached(() => Promise.resolve(new LRUCache<string, boolean>({ max: MAX_REMEMBERED })));
  }

  /** Those that a command may name. Each is an id, with or without states, or a #tag. */
  async accepted(blocks: readonly string[], signal?: AbortSignal): Promise<string[]> {
    if (this.rcon.isOff) return this.inOurData(blocks);
    const verdicts = await this.verdicts();
    const room = this.rcon.maxOwnCommandBytes - NOBODY.length - 1;
    const open = [...new Set(blocks)].filter((block) => !verdicts.has(block) && conditionOf(block).length < room);
    const ask = async (group: string[]): Promise<void> => {
      if (group.length === 0) return;
      signal?.throwIfAborted();
      const reply = await this.rcon.read(`${NOBODY} ${group.map(conditionOf).join(' ')}`, SLOW_COMMAND_MS);
      const isAccepted = !reply.includes('<--[HERE]');
      if (isAccepted || group.length === 1) return group.forEach((block) => verdicts.set(block, isAccepted));
      // The game stops at the first mistake, and names an unknown block. Other mistakes are found by halves.
      const named = group.indexOf(/^Unknown block type '([^']*)'/.exec(reply)?.[1] ?? '');
      group.slice(0, named + 1).forEach((block, index) => verdicts.set(block, index < named));
      const rest = group.slice(named + 1);
      const half = named < 0 ? rest.length >> 1 : 0;
      await ask(rest.slice(0, half));
      await ask(rest.slice(half));
    };
    for (const group of inCommands(open, conditionOf, room)) await ask(group);
    return blocks.filter((block) => verdicts.get(block));
  }

  private async inOurData(blocks: readonly string[]): Promise<string[]> {
    const table = await this.table.get();
    return blocks.filter((block) => {
      try {
        return table.faultOf(parseBlockState(block)) === undefined;
      } catch {
        return false;
      }
    });
  }
}
