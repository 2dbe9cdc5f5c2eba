import type { Principal } from '@lodewright/contracts';
import {
  type Box,
  boxHolds,
  isMade,
  MAX_STRUCTURE_SIDE,
  MAX_STRUCTURE_VOLUME,
  type Point,
  printPoint,
  sizeOf,
  volumeOf,
} from '@lodewright/minecraft';
import { Injectable } from '@nestjs/common';
import { isOperator } from '../../game/players/standing.ts';
import { Registries } from '../../game/registries/registries.ts';
import { ServerBlocks } from '../../game/registries/server-blocks.ts';
import { BlockCommands } from '../commands/block-commands.ts';
import { loadedTests } from '../commands/chunks.ts';
import { cellAt, grow, without } from '../commands/pieces.ts';
import { WorldHeights } from '../commands/world-heights.ts';
import { regionsOverlap, type StandingWork, standingWorkOf } from '../journal/edit.ts';
import { Journal } from '../journal/journal.ts';
import { BlockReader, type BlocksRead } from '../scans/block-reader.ts';
import { RconScan } from '../scans/rcon-scan.ts';
import { damageTo, type MadeBlock } from './buildings.ts';
import { ChangePreview } from './change-preview.ts';
import type { Change, Hazard } from './change.ts';
import { NearbyEntities } from './nearby-entities.ts';

/** Whatever holds items. A list with `{}` in it matches any list that is not empty. */
const FILLED_CONTAINERS = [
  '#mineable/axe{Items:[{}]}',
  '#mineable/pickaxe{Items:[{}]}',
  'minecraft:lectern{Book:{}}',
  'minecraft:jukebox{RecordItem:{}}',
  'minecraft:decorated_pot{item:{}}',
];
/** What commands can tell a building by, each with its name. Each costs a command. */
const SIGNS = new Map([
  ['#planks', 'planks'],
  ['#doors', 'a door'],
  ['#impermeable', 'glass'],
]);
const MAX_CONTAINERS = 200;
const MAX_WITNESSES = 12;
const MAX_BUILT_KINDS = 6;
const SEARCH_MS = 8_000;
/** How far around an edit is looked at: for the building that it touches, and for where its water would run. */
const MARGIN = { usual: 4, flood: 9, below: 24 };

export interface Assessment {
  hazards: Hazard[];
  /** What could not be checked. */
  notes: string[];
}

/** Finds what an edit would destroy, with nothing changed. */
@Injectable()
export class Hazards {
  constructor(
    private readonly commands: BlockCommands,
    private readonly heights: WorldHeights,
    private readonly journal: Journal,
    private readonly sight: BlockReader,
    private readonly scan: RconScan,
    private readonly known: ServerBlocks,
    private readonly nearby: NearbyEntities,
    private readonly registries: Registries,
  ) {}

  /** The caller keeps the chunks loaded. */
  async of(changes: Change[], principal: Principal, signal?: AbortSignal): Promise<Assessment> {
    const standing = standingWorkOf(await this.journal.all());
    const own = standing.filter(({ by }) => by === principal.id);
    const hazards: Hazard[] = [];
    for (const change of changes) {
      await this.heights.require(change);
      signal?.throwIfAborted();
      const sight = await this.look(change);
      const preview = new ChangePreview(change, sight.seen);
      const isOwn = ({ at, id }: MadeBlock): boolean => own.some((work) => isPartOf(work, change.dimension, at, id));
      const keepsAway = !isOperator(principal);
      const seen = await this.buildingsSeen(preview, isOwn, keepsAway);
      // What others have had built is known by its blocks, before any file shows it.
      const others = standing.filter((work) => work.by !== principal.id && regionsOverlap([work], [change]));
      const built = [...new Set(others.flatMap(({ ids = [] }) => ids.filter((id) => isMade(id))))].slice(
        0,
        MAX_BUILT_KINDS,
      );
      if (!keepsAway && built.length === 0 && (await this.isPlainlyClear(change))) hazards.push(...seen);
      else
        hazards.push(
          ...(await this.nearby.endangeredBy(preview, principal)),
          ...(await this.containers(preview, signal)),
          // Region files lag behind the world, so only the bot's view makes this needless.
          ...(seen.length > 0 || isLive(sight)
            ? seen
            : await this.buildingsByRcon(preview, own, built, keepsAway, signal)),
        );
    }
    const notes = this.nearby.isBlind ? ['The server is paused, so animals there could not be looked for.'] : [];
    return { hazards, notes };
  }

  private async look({ dimension, box, leaks }: Change): Promise<BlocksRead> {
    const wide = grow(box, leaks ? MARGIN.flood : MARGIN.usual, MARGIN.usual + 2);
    if (leaks) wide.min.y -= MARGIN.below;
    const { x, y, z } = sizeOf(wide);
    const fits = volumeOf(wide) <= MAX_STRUCTURE_VOLUME && Math.max(x, y, z) <= MAX_STRUCTURE_SIDE;
    return this.sight.look({ dimension, box: fits ? await this.heights.trim(dimension, wide, box) : box }, false);
  }

  /** One command clears an edit of one block. */
  private async isPlainlyClear(change: Change): Promise<boolean> {
    if (volumeOf(change.box) > 1) return false;
    const blocks = await this.known.accepted([...FILLED_CONTAINERS, ...SIGNS.keys()]);
    const tests = blocks.map((block) => `unless block ${printPoint(change.box.min)} ${block}`);
    return this.commands.passes(change.dimension, [...this.nearby.absenceFrom(change), ...tests]);
  }

  private async containers(preview: ChangePreview, signal?: AbortSignal): Promise<Hazard[]> {
    const { dimension, box, openAir } = preview.change;
    const accept = (at: Point): boolean => preview.change.blockAt(at) !== undefined && !preview.change.keeps?.(at);
    const { found, isCutShort } = await this.find(
      dimension,
      without(box, openAir ? [openAir] : []),
      FILLED_CONTAINERS,
      {
        accept,
        limit: MAX_CONTAINERS,
        signal,
      },
    );
    const hazards: Hazard[] = isCutShort ? [{ what: 'reach more containers than there was time to place' }] : [];
    for (const { x, y, z } of found)
      if (await this.passesFilter(preview.change, { x, y, z }))
        hazards.push({
          what: `${preview.change.isMoved ? 'take away' : 'destroy the items in'} the container at ${x} ${y} ${z}`,
          container: { dimension, x, y, z },
        });
    return hazards;
  }

  /** The first damage whose witness the server confirms, since what was seen may be old. */
  private async buildingsSeen(
    preview: ChangePreview,
    isOwn: (made: MadeBlock) => boolean,
    keepsAway: boolean,
  ): Promise<Hazard[]> {
    const { change } = preview;
    const tried = new Set<string>();
    for (const { at, id, how } of damageTo(preview, isOwn, keepsAway)) {
      if (tried.has(printPoint(at))) continue;
      if (tried.add(printPoint(at)).size > MAX_WITNESSES) break;
      const isGone = [
        ...loadedTests([{ dimension: change.dimension, box: cellAt(at) }]),
        `unless block ${printPoint(at)} ${id}`,
      ];
      const isThere =
        (await this.known.accepted([id])).length === 0 ||
        (boxHolds(change.box, at)
          ? (await this.commands.test(change.dimension, `block ${printPoint(at)} ${id}`)) &&
            (how !== 'overwrite' || !preview.set(at) || (await this.passesFilter(change, at)))
          : !(await this.commands.passes(change.dimension, isGone)));
      const block = (await this.registries.vouchFor('block', id)).replace('minecraft:', '');
      if (isThere) return [{ what: `${how} somebody's building (${block} at ${printPoint(at)})` }];
    }
    return [];
  }

  private async buildingsByRcon(
    preview: ChangePreview,
    own: StandingWork[],
    built: string[],
    keepsAway: boolean,
    signal?: AbortSignal,
  ): Promise<Hazard[]> {
    const { change } = preview;
    const { dimension } = change;
    const box = keepsAway ? await this.heights.trim(dimension, grow(change.box, 3), change.box) : change.box;
    const boxes = without(box, [
      ...own.flatMap((work) => (work.dimension === dimension ? [work.box] : [])),
      ...(change.openAir ? [change.openAir] : []),
    ]);
    const accept = (at: Point): boolean => keepsAway || change.blockAt(at) !== undefined;
    const { found, isCutShort } = await this.find(dimension, boxes, [...SIGNS.keys(), ...built], {
      accept,
      limit: 3,
      signal,
    });
    const how = keepsAway ? 'come too near' : 'overwrite';
    for (const { block, ...at } of found)
      if (keepsAway || (await this.passesFilter(change, at)))
        return [{ what: `${how} somebody's building (${SIGNS.get(block) ?? 'a block'} at ${printPoint(at)})` }];
    return isCutShort ? [{ what: "reach into somebody's building" }] : [];
  }

  private async find(
    dimension: string,
    boxes: Box[],
    kinds: string[],
    more: { accept: (at: Point) => boolean; limit: number; signal?: AbortSignal },
  ): ReturnType<RconScan['scan']> {
    const blocks = await this.known.accepted(kinds);
    return this.scan.scan(dimension, boxes, {
      blocks,
      deadline: performance.now() + SEARCH_MS,
      areRare: true,
      ...more,
    });
  }

  private async passesFilter({ dimension, filter }: Change, at: Point): Promise<boolean> {
    if (filter === undefined || (await this.known.accepted([filter])).length === 0) return true;
    return this.commands.test(dimension, `block ${printPoint(at)} ${filter}`);
  }
}

const isLive = ({ source, seen }: BlocksRead): boolean => source === 'bot' && !seen.cells.includes(0);

const isPartOf = (work: StandingWork, dimension: string, at: Point, id: string): boolean =>
  work.dimension === dimension && boxHolds(work.box, at) && (work.ids?.includes(id) ?? true);
