import { boxOfRegion, type Place, type Player, type RuleBox } from '@lodewright/contracts';
import { quoteString } from '@lodewright/minecraft';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { GamePoll } from '../../game/events/game-poll.ts';
import { numbersIn, rowsIn } from '../../game/players/place-replies.ts';
import { Areas } from '../../game/world/areas.ts';
import { inCommands } from '../../server/rcon/conditions.ts';
import { Rcon } from '../../server/rcon/rcon.ts';
import { Causes } from './causes.ts';
import { crossingsOf, distanceTo } from './crossings.ts';
import { PlayerRows } from './player-rows.ts';
import { Poller } from './poller.ts';
import { type Target, WatchedRules } from './watched-rules.ts';

/** For each dimension that is looked at, so the rate of commands is the same for one and for three. */
const LOOK_MS = 150;
const SWEEP_MS = 1_000;
const AREAS_MS = 10_000;
/** The game writes out a whole player to tell their position. In a crowd, those far from any box wait for the sweep. */
const CROWD = 10;
const FAR = 48;
const ROOM_FOR_NAMES = 1_000;

export const MOVE = 'a move';

interface Watched {
  box: RuleBox;
  enters: Target[];
  leaves: Target[];
  /** UUIDs. */
  inside: Set<string>;
  /** Until the first sweep. Whoever is inside by then has not entered. */
  isNew: boolean;
}

/** Tells when players enter and leave the rules' boxes. Its cost does not grow with their number. */
@Injectable()
export class BoxWatch implements OnModuleDestroy {
  private readonly poller = new Poller(() => this.tick());
  private readonly rows: PlayerRows;
  private boxes = new Map<string, Watched>();
  private readonly seen = new Map<string, { place: Place; at: number }>();
  private online = '';
  private leftOut: Player[] = [];
  private sweptAt = 0;
  private areasReadAt = 0;

  constructor(
    private readonly areas: Areas,
    private readonly causes: Causes,
    private readonly game: GamePoll,
    private readonly rcon: Rcon,
    private readonly rules: WatchedRules,
  ) {
    this.rows = new PlayerRows(rcon);
    rules.onChange(() => this.readBoxes().then(() => this.sweep()));
  }

  onModuleDestroy(): void {
    this.poller.stop();
  }

  /** Looks at everybody now. */
  async sweep(): Promise<void> {
    await this.poller.inTurn(() => this.look(true));
  }

  private async readBoxes(): Promise<void> {
    this.areasReadAt = Date.now();
    const triggers = [
      ...this.rules.listeningFor('enters').map((each) => ['enters', each, each.on.enters] as const),
      ...this.rules.listeningFor('leaves').map((each) => ['leaves', each, each.on.leaves] as const),
    ];
    const needsAreas = triggers.some(([, , region]) => 'area' in region);
    const rulesBefore = this.rules.all;
    const areas = needsAreas ? await this.areas.all().catch(() => []) : [];
    if (this.rules.all !== rulesBefore) return;
    const boxes = new Map<string, Watched>();
    for (const [kind, target, region] of triggers) {
      const box = boxOfRegion(region, areas);
      if (!box) continue;
      const key = JSON.stringify(box);
      const { inside = new Set<string>(), isNew = true } = this.boxes.get(key) ?? {};
      const watched = boxes.get(key) ?? { box, enters: [], leaves: [], inside, isNew };
      boxes.set(key, watched);
      watched[kind].push(target);
    }
    this.boxes = boxes;
  }

  private async tick(): Promise<number> {
    const startedAt = Date.now();
    // Beside the looks, which must not wait for the memory service.
    if (this.game.last?.players.length && startedAt - this.areasReadAt > AREAS_MS) void this.readBoxes();
    const looks = await this.look(startedAt - this.sweptAt >= SWEEP_MS);
    return Math.max(LOOK_MS / 3, Math.max(1, looks) * LOOK_MS - (Date.now() - startedAt));
  }

  /** Returns how many dimensions it asked about. */
  private async look(isSweep: boolean): Promise<number> {
    const players = this.game.last?.players;
    if (!players || this.boxes.size === 0 || this.rcon.link.status.state !== 'connected') return 0;
    const isAll = this.notePlayers(players) || isSweep;
    const boxes = [...this.boxes.values()];
    const isPeopled = (dimension: string): boolean =>
      isAll || [...this.seen.values()].some(({ place }) => place.dimension === dimension);
    const dimensions = players.length > 0 ? [...new Set(boxes.map(({ box }) => box.dimension))].filter(isPeopled) : [];
    const leftOut = isAll ? [] : this.leftOut;
    const places = await this.placesIn(dimensions, leftOut);
    if (!places) return dimensions.length;

    const at = Date.now();
    for (const player of players.filter(({ uuid }) => !leftOut.some((other) => other.uuid === uuid))) {
      const wasInside = boxes.some(({ inside }) => inside.has(player.uuid));
      // They have gone to a dimension that was not asked about, or have logged out, which is not leaving.
      const place = places.get(player.uuid) ?? (wasInside ? await this.game.placeOf(player) : undefined);
      if (place) this.move(player, place, at, boxes);
      else this.drop(player.uuid);
    }
    if (isAll) {
      this.sweptAt = at;
      for (const watched of boxes) watched.isNew = false;
      this.leftOut = players.length > CROWD ? this.farOnes(players, boxes) : [];
    }
    return dimensions.length;
  }

  /** True if somebody has come or gone. */
  private notePlayers(players: Player[]): boolean {
    const online = players.map(({ uuid }) => uuid).join();
    if (online === this.online) return false;
    this.online = online;
    this.rows.forget();
    for (const uuid of this.seen.keys()) if (!online.includes(uuid)) this.drop(uuid);
    return true;
  }

  private drop(uuid: string): void {
    this.seen.delete(uuid);
    for (const { inside } of this.boxes.values()) inside.delete(uuid);
  }

  private farOnes(players: Player[], boxes: Watched[]): Player[] {
    const far = players.filter(({ uuid }) => {
      const place = this.seen.get(uuid)?.place;
      return place && boxes.every(({ box }) => distanceTo(box, place) > FAR);
    });
    return inCommands(far, exclusionOf, ROOM_FOR_NAMES)[0] ?? [];
  }

  private async placesIn(dimensions: string[], leftOut: Player[]): Promise<Map<string, Place> | undefined> {
    const places = new Map<string, Place>();
    for (const dimension of dimensions) {
      const rows = await this.rows.ask({
        lead: `in ${dimension} `,
        // A selector that speaks of a place keeps to one dimension.
        selector: `@a[distance=0..${leftOut.map(exclusionOf).join('')}]`,
        command: 'data get entity @s Pos',
        rowsIn: (reply) => rowsIn(reply, 'Pos'),
      });
      if (!rows) return undefined;
      for (const [uuid, row] of rows) {
        const [x = 0, y = 0, z = 0] = numbersIn(row).map((value) => Math.round(value * 1000) / 1000 || 0);
        places.set(uuid, { x, y, z, dimension });
      }
    }
    return places;
  }

  private move({ name, uuid }: Player, place: Place, at: number, boxes: Watched[]): void {
    const before = this.seen.get(uuid);
    this.seen.set(uuid, { place, at });
    const crossings = boxes.flatMap((watched) => {
      const found = crossingsOf(watched.box, watched.inside.has(uuid), before?.place, place);
      if (found.length > 0) watched.inside[found.at(-1)?.kind === 'enters' ? 'add' : 'delete'](uuid);
      return watched.isNew ? [] : found.map((crossing) => ({ ...crossing, targets: watched[crossing.kind] }));
    });
    // At the same step, one box is left before the next is entered.
    crossings.sort((a, b) => a.share - b.share || b.kind.localeCompare(a.kind));
    for (const { kind, share, place: position, targets } of crossings) {
      const time = new Date(at - (1 - share) * Math.min(SWEEP_MS, at - (before?.at ?? at))).toISOString();
      this.rules.fire(
        targets,
        { kind, at: time, proved: true, player: { name, uuid }, position },
        this.causes.of(MOVE, { name, uuid }),
      );
    }
  }
}

const exclusionOf = ({ name }: Player): string => `,name=!${quoteString(name)}`;
