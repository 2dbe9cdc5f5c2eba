import { Failure, outside } from '@lodewright/contracts';
import {
  type BlockState,
  BlueprintError,
  boxBetween,
  MAX_STRUCTURE_SIDE,
  parseBlockState,
  type Point,
  printBlockState,
  type Region,
  sizeOf,
  volumeOf,
} from '@lodewright/minecraft';
import { Tool } from '@lodewright/service';
import { type Caller, getBlock, OVERWORLD, scanBlocks, type ToolInput, type ToolOutput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { BlockTable } from '../../game/data/block-table.ts';
import { Inspector } from '../../game/queries/inspector.ts';
import { Registries } from '../../game/registries/registries.ts';
import { ServerBlocks } from '../../game/registries/server-blocks.ts';
import { BlockCommands } from '../commands/block-commands.ts';
import { chunksOf } from '../commands/chunks.ts';
import { SavedAreaClaim } from '../edits/saved-area-claim.ts';
import { ChunkHolds } from '../journal/chunk-holds.ts';
import { BlockReader, type BlocksRead } from '../scans/block-reader.ts';
import { RconScan } from '../scans/rcon-scan.ts';
import { countsById, drawingOf, positionsOf, surfaceOf } from '../scans/scan.ts';

const MAX_SCANNED = 262_144;
const MAX_DRAWN = 8_192;
const MAX_LOADED_CHUNKS = 64;
const COUNTING_MS = 45_000;
const COUNTS_LISTED = 100;

const unseen = ({ problem }: BlocksRead, advice: string): Failure =>
  new Failure('not_seen', `The bot does not see that place. ${problem} ${advice}`);

/** Without block entity data, by which a caller could spell out a sign's text through yes and no. */
function parseTest(text: string): { predicate: string; state?: BlockState } {
  if (/^#[\w:./-]+$/.test(text)) return { predicate: text };
  try {
    const state = parseBlockState(text);
    if (state.data) throw new BlueprintError('it takes no data in braces');
    return { predicate: printBlockState(state), state };
  } catch (error) {
    throw error instanceof BlueprintError ? new Failure('invalid_input', `is: ${error.message}.`) : error;
  }
}

@Injectable()
export class BlockTools {
  constructor(
    private readonly sight: BlockReader,
    private readonly inspector: Inspector,
    private readonly registries: Registries,
    private readonly table: BlockTable,
    private readonly known: ServerBlocks,
    private readonly rconScan: RconScan,
    private readonly holds: ChunkHolds,
    private readonly claim: SavedAreaClaim,
    private readonly commands: BlockCommands,
  ) {}

  @Tool(getBlock)
  async get({ x, y, z, dimension = OVERWORLD, is }: ToolInput<typeof getBlock>): Promise<ToolOutput<typeof getBlock>> {
    const point = { x, y, z };
    const test = is === undefined ? undefined : parseTest(is);
    const live = test && (await this.test(dimension, point, test.predicate));
    const sight = await this.sight.look({ dimension, box: boxBetween(point, point) });
    const state = sight.seen.at(point);
    const wanted = test?.state;
    const seemsSo =
      wanted &&
      state &&
      state.id === wanted.id &&
      Object.entries(wanted.properties).every(([name, value]) => state.properties[name] === value);
    // The live test wins over a view that has fallen behind.
    if (live !== undefined && (!state || (wanted && seemsSo !== live)))
      return {
        block: live && wanted ? await this.registries.vouchFor('block', wanted.id) : null,
        matches: live,
        source: 'rcon',
        ageSeconds: 0,
      };
    if (!state || !sight.source)
      throw unseen(
        sight,
        test ? 'It is not loaded either. Go near it.' : 'Where it is loaded, "is" can test for a given block.',
      );
    const block = await this.registries.vouchFor('block', state.id);
    return {
      block,
      states: (await this.statesOf(state)) || undefined,
      matches: live ?? seemsSo,
      source: sight.source,
      ageSeconds: sight.ageSeconds,
    };
  }

  @Tool(scanBlocks)
  async scan(input: ToolInput<typeof scanBlocks>, caller: Caller): Promise<ToolOutput<typeof scanBlocks>> {
    const { from, to, dimension = OVERWORLD, find, limit, draw } = input;
    const box = boxBetween(from, to);
    const { x, y, z } = sizeOf(box);
    if (volumeOf(box) > (draw ? MAX_DRAWN : MAX_SCANNED) || Math.max(x, y, z) > MAX_STRUCTURE_SIDE)
      throw new Failure(
        'too_large',
        `The box is ${x} by ${y} by ${z}. A scan takes 512 a side and 262,144 blocks, or 8,192 with draw. Scan it in parts.`,
      );
    const sight = await this.sight.look({ dimension, box });
    const { seen, source, ageSeconds } = sight;
    if (!source) {
      const scanned = await this.scanByRcon({ dimension, box }, input, caller);
      if (scanned) return scanned;
      throw unseen(
        sight,
        `"find" still works by commands: where it is loaded, and for all but viewers in up to ${MAX_LOADED_CHUNKS} other chunks.`,
      );
    }

    const vouched = (id: string): Promise<string> => this.registries.vouchFor('block', id);
    const counts = countsById(seen);
    const drawing = draw ? drawingOf(seen) : undefined;
    return {
      counts: await Promise.all(
        counts.slice(0, COUNTS_LISTED).map(async ([id, count]) => ({ block: await vouched(id), count })),
      ),
      unknown: counts.reduce((left, [, count]) => left - count, volumeOf(box)),
      surface: surfaceOf(seen),
      found:
        find &&
        (await Promise.all(
          positionsOf(seen, find, limit).map(async (found) => ({ ...found, block: await vouched(found.block) })),
        )),
      palette:
        drawing &&
        Object.fromEntries(
          await Promise.all(drawing.palette.map(async ([key, state]) => [key, await this.printed(state)] as const)),
        ),
      layers: drawing?.layers,
      source,
      ageSeconds,
    };
  }

  /** Undefined where the world is not loaded. */
  private async test(dimension: string, point: Point, is: string): Promise<boolean | undefined> {
    const { answer } = await this.inspector.block({ ...point, dimension, is });
    if (answer === 'not_understood')
      throw new Failure(
        'invalid_input',
        'The server has no such block, state, tag or dimension. get_registry_values lists them.',
      );
    return answer === 'not_loaded' ? undefined : answer === 'yes';
  }

  private async scanByRcon(
    region: Region,
    { find = [], limit, waitSeconds }: ToolInput<typeof scanBlocks>,
    { principal, signal }: Caller,
  ): Promise<ToolOutput<typeof scanBlocks> | undefined> {
    const deadline = performance.now() + waitSeconds * 1000;
    const ids = [...new Set(find)];
    if (ids.length === 0) return undefined;
    if ((await this.known.accepted(ids)).length < ids.length)
      throw new Failure('invalid_input', 'find: the server has no such block. get_registry_values lists them.');
    const chunks = chunksOf([region]);
    const mayLoad = principal.role !== 'viewer' && chunks.length <= MAX_LOADED_CHUNKS;
    if (!mayLoad && !(await this.holds.isLoaded(region))) return undefined;
    const holder = {};
    try {
      await this.holds.hold(holder, [region], signal);
      // It counts in the saved area.
      await this.claim.require(region);
    } finally {
      this.holds.release(holder);
    }
    await this.commands.readLimit(volumeOf(region.box));
    const wanted = { blocks: ids, limit, deadline, countingDeadline: performance.now() + COUNTING_MS, signal };
    const findings = await this.rconScan.scan(region.dimension, [region.box], wanted);
    const vouched = async <Entry extends { block: string }>(entry: Entry): Promise<Entry> => ({
      ...entry,
      block: await this.registries.vouchFor('block', entry.block),
    });
    const counts = ids.map((block, index) => ({ block, count: findings.counts[index] ?? 0 }));
    const total = counts.reduce((sum, { count }) => sum + count, 0);
    return {
      counts: await Promise.all(
        counts
          .filter(({ count }) => count > 0)
          .sort((a, b) => b.count - a.count)
          .map(vouched),
      ),
      unknown: volumeOf(region.box) - total,
      surface: null,
      found: await Promise.all(findings.found.map(vouched)),
      notes: findings.isCutShort
        ? ['The counts are whole, but time ran out for the positions. Raise waitSeconds, or scan a smaller box.']
        : undefined,
      source: 'rcon',
      ageSeconds: 0,
    };
  }

  private async statesOf(state: BlockState): Promise<string> {
    const text = /\[(.*)\]$/s.exec(printBlockState(state))?.[1] ?? '';
    return text !== '' && (await this.table.get()).faultOf(state) ? outside(text) : text;
  }

  private async printed(state: BlockState): Promise<string> {
    const states = await this.statesOf(state);
    return (await this.registries.vouchFor('block', state.id)) + (states && `[${states}]`);
  }
}
