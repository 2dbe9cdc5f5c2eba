import { parseSettings } from '@lodewright/config';
import { Failure, plainWording, splitOutside } from '@lodewright/contracts';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { countdownBar } from '../runner/countdown.ts';
import { COUNT_LIMIT_MS, GRACE_MS, SILENCE_LIMIT_MS, step } from './round.ts';
import { NEW_STATE } from './state.ts';
import { voteView } from './views.ts';

const DEFAULTS = parseSettings({ path: 'lodewright.yml', text: '' }, {})['prompt-vote'];
const ALL = ['Ann', 'Bob', 'Cy'].map((name) => ({ name, uuid: `id-${name}` }));
const [ann, bob, cy] = ALL;

/** Plays the machine as the service does, with its state going through JSON at each step. */
class Table {
  state = NEW_STATE;
  now = 1_000_000;
  effects = [];
  ids = 0;

  constructor(rules = {}, seed = 1) {
    this.rules = { ...DEFAULTS, enabled: true, ...rules };
    this.random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
    this.wait(0);
  }

  get view() {
    return voteView(this.state, this.rules);
  }

  send(input) {
    const { now, random, rules } = this;
    const { state, effects } = step(this.state, input, { now, random, rules, newId: () => `round-${++this.ids}` });
    this.state = JSON.parse(JSON.stringify(state));
    this.effects.push(...effects);
    return effects;
  }

  wait(seconds, online = ALL) {
    this.now += seconds * 1000;
    this.send({ type: 'tick', online });
    return this.view.phase;
  }

  type(type, player, text, more = {}) {
    return this.send({ type, player, text, proven: true, heardAt: ++this.now, ...more });
  }

  start() {
    this.send({ type: 'start', online: ALL });
    return this;
  }

  toVote() {
    this.start();
    for (const player of ALL) this.type('prompt', player, `by ${player.name}`);
    this.wait(0);
    return this;
  }

  count(votes, online = ALL) {
    this.wait(30);
    this.send({ type: 'counted', round: this.state.round.id, votes, online });
    return this.view;
  }

  endRun() {
    this.send({ type: 'run-status', id: this.state.round.id, status: 'done' });
  }
}

describe('a round starts', () => {
  it('at each interval, if enough are online then', () => {
    const table = new Table();
    expect([table.wait(119), table.wait(1, [ann]), table.wait(119), table.wait(1)]).toEqual([
      'idle',
      'idle',
      'idle',
      'submit',
    ]);
  });

  it.each([
    [5, ['idle', 'submit']],
    [-1, ['idle', 'idle']],
  ])('with start-after-finish-seconds %i, and never during a winning prompt', (seconds, phases) => {
    const table = new Table({ 'start-after-finish-seconds': seconds }).toVote();
    table.count([1, 0, 0]);
    expect(table.wait(500)).toBe('running');
    table.endRun();
    expect([table.wait(4), table.wait(1)]).toEqual(phases);
  });

  it('not while the vote is off, another runs, or too few are online', () => {
    const off = new Table({ enabled: false });
    expect(off.wait(1_000)).toBe('idle');
    expect(() => off.start()).toThrow('prompt-vote.enabled');
    expect(() => new Table().start().start()).toThrow('still running');
    expect(() => new Table({ 'min-players': 4 }).start()).toThrow('needs 4 players online, and there are 3');
  });

  it('with the settings of that moment, which it keeps', () => {
    const table = new Table().start();
    table.rules = { ...table.rules, enabled: false, 'max-prompt-length': 1, 'vote-seconds': 999, toolsets: [] };
    table.type('prompt', ann, 'longer than one');
    table.wait(60);
    expect(table.count([1]).phase).toBe('running');
    expect(table.effects.at(-1).request.principal.toolsets).toEqual(DEFAULTS.toolsets);
  });

  it('without the last winner', () => {
    const table = new Table().toVote();
    table.count([0, 2, 0]);
    table.endRun();
    expect(
      table
        .start()
        .view.round.submitters.map(({ name }) => name)
        .sort(),
    ).toEqual(['Ann', 'Cy']);
  });
});

describe('an entry', () => {
  it('is replaced by a later one, and not by an earlier one that is delivered again', () => {
    const table = new Table().start();
    table.type('prompt', ann, 'first');
    const heardAt = table.now;
    table.type('prompt', ann, 'second');
    expect(table.type('prompt', ann, 'first', { heardAt })).toEqual([]);
    expect(table.view.round.entries).toMatchObject([{ text: 'second' }]);
  });

  it.each([
    ['', 'blank'],
    [' \u200b\u200d\u3164 ', 'blank'],
    ['x'.repeat(201), '201 characters, of at most 200'],
  ])('of %j is refused', (text, why) => {
    expect(() => new Table().start().type('prompt', ann, text)).toThrow(why);
  });

  it('is measured in characters, loses what voters could not see, and is never markup', () => {
    const table = new Table({ 'max-prompt-length': 6 }).start();
    const effects = table.type('prompt', ann, '<red>🌧\u{e0041}\u{e0042}');
    expect(table.view.round.entries[0].text).toBe('<red>🌧');
    for (const { message } of effects) expect(splitOutside(message)).toContainEqual({ text: '<red>🌧', outside: true });
  });

  it('that only the log reports waits for its player to confirm it', () => {
    const table = new Table().start();
    expect(table.type('prompt', ann, 'hi', { proven: false })).toEqual([{ type: 'confirm', player: ann, text: 'hi' }]);
    expect(table.view.round.entries).toEqual([]);
  });

  it('is barred by a denial, which also ends the wait for that player', () => {
    const table = new Table().start();
    table.send({ type: 'deny', player: 'ANN' });
    expect(() => table.type('prompt', ann, 'again')).toThrow('barred');
    for (const player of [bob, cy]) table.type('prompt', player, 'fine');
    expect(table.wait(0)).toBe('vote');
  });
});

describe('the vote', () => {
  it('shows the ballot once to a player who joins, and again if they rejoin', () => {
    const table = new Table().toVote();
    const dee = { name: 'Dee', uuid: 'id-Dee' };
    for (const online of [[...ALL, dee], [...ALL, dee], ALL, [...ALL, dee]]) table.wait(1, online);
    const shown = table.effects.filter(({ type }) => type === 'show-ballot').map(({ player }) => player);
    expect(shown).toEqual([undefined, 'Dee', 'Dee']);
  });

  it.each(['0', '4', '-1', '1.0', '1 2', 'Ann', ''])('refuses a vote for %j', (text) => {
    expect(() => new Table().toVote().type('vote', ann, text)).toThrow('no such entry. Type !vote and one of: 1, 2, 3');
  });

  it('refuses a vote that was typed for an earlier ballot, or once the count has begun', () => {
    const table = new Table().toVote();
    expect(() => table.type('vote', ann, '1', { heardAt: table.now - 20_000 })).toThrow('delayed');
    table.wait(30);
    expect(() => table.type('vote', ann, '1')).toThrow('over');
  });

  it('breaks a tie either way, and never for an entry with fewer votes', () => {
    const winners = Array.from({ length: 30 }, (_, n) => new Table({}, n * 7_919 + 1).toVote().count([2, 1, 2]));
    expect(new Set(winners.map(({ round }) => round.winner.name))).toEqual(new Set(['Ann', 'Cy']));
  });

  it('passes to the runner-up when the winner has left, but not to an entry with no vote', () => {
    const table = new Table().toVote();
    expect(table.count([3, 0, 1], [bob, cy]).round.winner).toEqual(cy);
    expect(plainWording(table.effects.at(-2).message)).toContain('Ann had more votes, but has left. Cy wins');
    expect(new Table().toVote().count([3, 0, 0], [bob, cy]).lastRound.outcome).toBe('winners_left');
  });

  it('is skipped with no entry, no vote, or only denied entries', () => {
    const silent = new Table().start();
    silent.wait(60);
    const barred = new Table().toVote();
    for (const { name } of ALL) barred.send({ type: 'deny', player: name });
    const views = [silent.view, new Table().toVote().count([0, 0, 0]), barred.view];
    expect(views.map(({ lastRound }) => lastRound.outcome)).toEqual(['no_entries', 'no_votes', 'no_entries']);
  });

  it('counts down in steps of five seconds, then of one', () => {
    const { round } = new Table().toVote().state;
    const titles = [30, 26, 25, 4, -1].map((left) => countdownBar(round, round.endsAt - left * 1000).title);
    expect(titles.map((title) => parseInt(title.split(': ')[1]))).toEqual([30, 30, 25, 4, 0]);
  });
});

describe('an outage', () => {
  it.each(['game', 'connector', 'run'])('of the %s abandons the round once it has lasted', (of) => {
    const table = new Table().toVote();
    if (of === 'run') table.count([1, 0, 0]);
    for (const ms of [0, SILENCE_LIMIT_MS[of] - 1, 1]) {
      expect(table.view.phase).not.toBe('idle');
      table.now += ms;
      table.send({ type: 'silence', of });
    }
    expect(table.view).toMatchObject({ phase: 'idle', lastRound: { outcome: 'abandoned' } });
    expect(table.effects).toContainEqual({ type: 'close-ballot' });
  });

  it('of the count alone abandons the round too', () => {
    const table = new Table().toVote();
    expect([table.wait(30), table.wait(COUNT_LIMIT_MS / 1000 - 1), table.wait(1)]).toEqual(['vote', 'vote', 'idle']);
  });

  it('that outlasts a phase leaves time for the commands that waited', () => {
    const table = new Table().start();
    table.now += 100_000;
    table.send({ type: 'resumed' });
    expect([table.wait(GRACE_MS / 1000 - 1), table.wait(1)]).toEqual(['submit', 'idle']);
  });
});

it('in any order of events, runs a round at most once, for an entry that stands, and closes every ballot', () => {
  const player = fc.constantFrom(...ALL);
  const online = fc.oneof({ arbitrary: fc.constant(ALL), weight: 3 }, fc.subarray(ALL));
  const counts = fc.array(fc.nat(2), { minLength: 3, maxLength: 3 });
  const move = fc.oneof(
    fc.tuple(fc.constantFrom(0, 30, 60), online).map(
      ([seconds, now]) =>
        (table) =>
          table.wait(seconds, now),
    ),
    fc.tuple(fc.constantFrom('prompt', 'vote'), player).map(
      ([kind, who]) =>
        (table) =>
          table.type(kind, who, '1'),
    ),
    player.map(
      ({ name }) =>
        (table) =>
          table.send({ type: 'deny', player: name }),
    ),
    fc.tuple(counts, online).map(([votes, now]) => (table) => {
      table.send({ type: 'counted', round: `round-${table.ids}`, votes, online: now });
    }),
    fc.constantFrom(
      (table) => table.start(),
      (table) => table.send({ type: 'resumed' }),
      (table) => table.send({ type: 'silence', of: 'game' }),
      (table) => table.send({ type: 'run-status', id: `round-${table.ids}`, status: 'failed' }),
    ),
  );
  let runsSeen = 0;
  const property = fc.property(fc.array(move, { maxLength: 200, size: 'max' }), (moves) => {
    const table = new Table();
    for (const play of moves) {
      try {
        play(table);
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
      }
      const { round } = table.view;
      const won = round?.entries.find((entry) => entry.player.uuid === round.winner?.uuid);
      if (won && (won.denied || !won.votes)) throw new Error('An entry won that could not');
    }
    const ofType = (wanted) => table.effects.filter(({ type }) => type === wanted);
    const runs = ofType('run').map(({ request }) => request.id);
    expect(runs).toEqual([...new Set(runs)]);
    expect(ofType('open-ballot').length - ofType('close-ballot').length).toBe(table.view.phase === 'vote' ? 1 : 0);
    runsSeen += runs.length;
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
  expect(runsSeen).toBeGreaterThan(20);
});
