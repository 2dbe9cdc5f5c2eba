import { Failure, isCriterion, type Player } from '@lodewright/contracts';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { GamePoll } from '../../game/events/game-poll.ts';
import { PlayerWatch } from '../../game/events/player-watch.ts';
import { Rcon } from '../../server/rcon/rcon.ts';
import { Causes } from './causes.ts';
import { DEATHS, objectiveFor, scoreObjectivesIn } from './objectives.ts';
import { PlayerRows, scoreRowsIn } from './player-rows.ts';
import { Poller } from './poller.ts';
import { WatchedRules } from './watched-rules.ts';

/** One objective is read in each turn. */
const TURN_MS = 250;
/** An objective rests this long for each change that it showed. Changes add up meanwhile, so a busy one loses none. */
const REST_PER_CHANGE_MS = 250;
const LEAST_REST_MS = 550;
/** With more changes at once, each player's last known position has to do. */
const MAX_LOCATED = 2;

interface Watched {
  /** By UUID, for those who were online at the last read. */
  values?: Map<string, number>;
  dueAt: number;
}

/** Tells when players' scores change, in objectives of the server's and in our own for statistics. */
@Injectable()
export class ScoreWatch implements OnModuleDestroy {
  private readonly poller = new Poller(() => this.tick());
  private readonly rows: PlayerRows;
  private scores = new Map<string, Watched>();
  private online = '';
  private hasObjectives = true;

  constructor(
    private readonly causes: Causes,
    private readonly game: GamePoll,
    private readonly rcon: Rcon,
    private readonly rules: WatchedRules,
    private readonly watch: PlayerWatch,
  ) {
    this.rows = new PlayerRows(rcon);
    // The world may be another, or an earlier state of this one.
    rcon.onConnect(() => this.scores.clear());
    rules.onChange(() => this.poller.inTurn(() => this.arrange()));
  }

  onModuleDestroy(): void {
    this.poller.stop();
  }

  /** Fails unless the game has this objective or criterion. */
  async check(score: string): Promise<void> {
    if (/^lw_/i.test(score)) throw new Failure('refused', "Objectives that start with lw_ are Lodewright's own.");
    if (isCriterion(score)) {
      // The game parses what follows, and runs it for nobody.
      const reply = await this.rcon.read(`execute as @a[tag=x,tag=!x] run scoreboard objectives add lw_s ${score}`);
      if (!/Unknown criterion|<--\[HERE\]/.test(reply)) return;
      const groups = 'mined, crafted, used, broken, picked_up, dropped, killed, killed_by and custom';
      throw new Failure(
        'invalid_input',
        `The game has no statistic ${score}. Write GROUP:ID. The groups are ${groups}.`,
      );
    }
    if (!(await this.rcon.read(`scoreboard players get #none ${score}`)).startsWith('Unknown scoreboard objective'))
      return;
    throw new Failure(
      'invalid_input',
      `There is no objective ${score}. Add it first with "scoreboard objectives add", or name a statistic such as mined:stone.`,
    );
  }

  /** The watched scores that a command may change. */
  namedIn(command: string): string[] {
    const words = new Set(command.split(' '));
    const isExperience = words.has('xp') || words.has('experience');
    return [...this.scores.keys()].filter((score) => words.has(score) || (isExperience && /^(xp|level)$/.test(score)));
  }

  async readNow(score: string): Promise<void> {
    await this.poller.inTurn(() => this.read(score));
  }

  private async arrange(): Promise<void> {
    const listened = new Set(this.rules.listeningFor('score').map(({ on }) => on.score));
    this.scores = new Map([...listened].map((score) => [score, this.scores.get(score) ?? { dueAt: 0 }]));
    // A rule that is switched off keeps its statistics counting.
    const triggers = this.rules.all?.flatMap(({ on }) => on) ?? [];
    const criteria = new Set([
      ...triggers.flatMap((on) => ('score' in on && isCriterion(on.score) ? on.score : [])),
      ...triggers.flatMap((on) => ('event' in on && on.event === 'player_died' ? DEATHS : [])),
    ]);
    if (criteria.size > 0 || this.hasObjectives) {
      const existing = new Set(scoreObjectivesIn(await this.rcon.read('scoreboard objectives list')));
      for (const criterion of criteria)
        if (!existing.delete(objectiveFor(criterion)))
          await this.rcon.write(`scoreboard objectives add ${objectiveFor(criterion)} ${criterion}`);
      for (const unused of existing) await this.rcon.write(`scoreboard objectives remove ${unused}`);
    }
    this.hasObjectives = criteria.size > 0;
    for (const [score, { values }] of this.scores) if (!values) await this.read(score);
  }

  private async tick(): Promise<number> {
    const online = this.game.last?.players.map(({ uuid }) => uuid).join() ?? '';
    if (online !== this.online) {
      this.online = online;
      this.rows.forget();
      // Until a newcomer's score has been read once, no change of it can be seen.
      for (const watched of this.scores.values()) watched.dueAt = Math.min(watched.dueAt, Date.now());
    }
    const [due] = [...this.scores]
      .filter(([, { dueAt }]) => dueAt <= Date.now())
      .sort((a, b) => a[1].dueAt - b[1].dueAt);
    if (!due || this.rcon.link.status.state !== 'connected') return TURN_MS / 2;
    await this.read(due[0]);
    return TURN_MS;
  }

  private async read(score: string): Promise<void> {
    const [watched, players, objective] = [this.scores.get(score), this.game.last?.players ?? [], objectiveFor(score)];
    if (!watched) return;
    watched.dueAt = Date.now() + LEAST_REST_MS;
    if (players.length === 0) return void (watched.values = new Map());
    const rows = await this.rows.ask({
      selector: `@a[scores={${objective}=-2147483648..}]`,
      command: `scoreboard players get @s ${objective}`,
      rowsIn: scoreRowsIn,
    });
    if (!rows) return;
    const [before, at] = [watched.values, new Date().toISOString()];
    const values = (watched.values = new Map<string, number>());
    const changes: { player: Player; value: number; previous: number }[] = [];
    for (const { name, uuid } of players) {
      const [row, previous] = [rows.get(uuid), before?.get(uuid)];
      const value = Number(row?.data ?? 0);
      values.set(uuid, value);
      // A score that is gone was reset, or its player has left.
      if (row && previous !== undefined && value !== previous)
        changes.push({ player: { name, uuid }, value, previous });
    }
    watched.dueAt = Date.now() + Math.max(LEAST_REST_MS, changes.length * REST_PER_CHANGE_MS);
    const targets = this.rules.listeningFor('score').filter(({ on }) => on.score === score);
    for (const change of changes) {
      const chain = this.causes.of(score, change.player);
      const known = changes.length > MAX_LOCATED ? this.watch.lastPlaceOf(change.player.name) : undefined;
      const position = known ?? (await this.game.placeOf(change.player)) ?? this.watch.lastPlaceOf(change.player.name);
      if (position) this.rules.fire(targets, { kind: 'score', at, proved: true, position, score, ...change }, chain);
    }
  }
}
