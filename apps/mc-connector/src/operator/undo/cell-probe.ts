import { parseSnbt, type Point, printPoint, printSnbt, SnbtError } from '@lodewright/minecraft';
import type { ServerBlocks } from '../../game/registries/server-blocks.ts';
import type { BlockCommands } from '../commands/block-commands.ts';
import { PASSING_FIELDS } from './natural-changes.ts';

/** About as many ids as one command can test. */
const IDS_AT_ONCE = 20;
const REMEMBERED = 2;

/** Questions about single blocks of a dimension. No command names a block, so it is found among candidates. */
export class CellProbe {
  /** Changes come in kinds, so the last answers are tried first. */
  private recent: string[] = [];

  constructor(
    private readonly commands: BlockCommands,
    private readonly known: ServerBlocks,
    private readonly dimension: string,
  ) {}

  is(cell: Point, block: string): Promise<boolean> {
    return this.commands.test(this.dimension, `block ${printPoint(cell)} ${block}`);
  }

  async isAmong(cell: Point, blocks: string[]): Promise<boolean> {
    const tests = (await this.known.accepted(blocks)).map((block) => `unless block ${printPoint(cell)} ${block}`);
    return !(await this.commands.passes(this.dimension, tests));
  }

  async identify(cell: Point, candidates: string[]): Promise<string | undefined> {
    for (const id of this.recent) if (candidates.includes(id) && (await this.is(cell, id))) return id;
    for (let start = 0; start < candidates.length; start += IDS_AT_ONCE) {
      let ids = await this.known.accepted(candidates.slice(start, start + IDS_AT_ONCE));
      if (!(await this.isAmong(cell, ids))) continue;
      while (ids.length > 1) {
        const half = ids.slice(0, ids.length >> 1);
        ids = (await this.isAmong(cell, half)) ? half : ids.slice(half.length);
      }
      this.recent = [...ids, ...this.recent].slice(0, REMEMBERED);
      return ids[0];
    }
    return undefined;
  }

  hasItems(cell: Point): Promise<boolean> {
    return this.commands.passes(this.dimension, [`if data block ${printPoint(cell)} Items[0]`]);
  }

  /** Its block entity, without what changes by itself. Empty for a block that has none. */
  async contentsOf(cell: Point): Promise<string> {
    const reply = await this.commands.run(
      this.dimension,
      `data get block ${printPoint(cell)}`,
      /has the following block data: |^The target block is not/,
    );
    const text = /has the following block data: (.*)/s.exec(reply)?.[1] ?? '{}';
    try {
      const data = parseSnbt(text);
      const fields = data.type === 'compound' ? [...data.entries].filter(([key]) => !PASSING_FIELDS.has(key)) : [];
      return fields
        .map(([key, value]) => `${key}:${printSnbt(value)}`)
        .sort()
        .join();
    } catch (error) {
      // The game cut it short. With its position in it, it equals no other.
      if (error instanceof SnbtError) return text;
      throw error;
    }
  }
}
