import type { Entity } from '../entities/entity.ts';
import { own, shortId, type Version } from '../game/version.ts';
import { readCompound } from '../nbt/snbt-parser.ts';
import { matches, parseUuid } from '../nbt/tag.ts';
import { dataOf } from '../players/player-data.ts';
import { GAME_MODES, Player } from '../players/player.ts';
import { teamOf } from '../scoreboard/scoreboard.ts';
import type { Reader } from '../syntax/reader.ts';
import { inRange, readRange } from './primitives.ts';
import { type Selector, SORTS } from './selector.ts';

type Test = (entity: Entity) => boolean;

const isAlive: Test = (entity) => entity.health > 0;
const REPEATABLE = ['tag', 'nbt'];
const NEGATABLE = [...REPEATABLE, 'name', 'type', 'team', 'gamemode'];

/** Reads a selector, a player's name or a UUID. Only sources of level 2 may use selectors. */
export function readSelector(reader: Reader, version: Version, level: number): Selector {
  const start = reader.cursor;
  const selector: Selector = { playersOnly: false, self: false, limit: 1, sort: 'arbitrary', origin: {}, tests: [] };
  if (reader.peek() !== '@') {
    const name = reader.string();
    const uuid = parseUuid(name);
    if (uuid) return { ...selector, tests: [(entity) => entity.uuid === uuid] };
    if (!name || name.length > 16) throw reader.errorAt(start, 'argument.entity.invalid');
    return { ...selector, playersOnly: true, tests: [(entity) => entity.holder.toLowerCase() === name.toLowerCase()] };
  }

  if (level < 2) throw reader.error('argument.entity.selector.not_allowed');
  reader.next();
  if (reader.done) throw reader.error('argument.entity.selector.missing');
  const kind = reader.next();
  const kinds: Record<string, Partial<Selector> | undefined> = {
    a: { playersOnly: true, limit: Infinity },
    e: { limit: Infinity, tests: [isAlive] },
    p: { playersOnly: true, sort: 'nearest' },
    r: { playersOnly: true, sort: 'random' },
    s: { self: true },
    n: version.atLeast('1.21') ? { sort: 'nearest', tests: [isAlive] } : undefined,
  };
  if (!kinds[kind]) throw reader.errorAt(start + 1, 'argument.entity.selector.unknown', `@${kind}`);
  Object.assign(selector, kinds[kind]);
  if (reader.accept('[')) readOptions(reader, version, selector);
  return selector;
}

function readOptions(reader: Reader, version: Version, selector: Selector): void {
  const options = optionReaders(reader, version, selector);
  const closed = new Set([...(selector.playersOnly ? ['type'] : []), ...(selector.self ? ['limit', 'sort'] : [])]);
  const negated = new Set<string>();
  while (!reader.skipSpace().done && reader.peek() !== ']') {
    const start = reader.cursor;
    const name = reader.string();
    const read = own(options, name);
    if (!read) throw reader.errorAt(start, 'argument.entity.options.unknown', name);
    if (closed.has(name)) throw reader.error('argument.entity.options.inapplicable', name);
    if (!reader.skipSpace().accept('=')) throw reader.errorAt(start, 'argument.entity.options.valueless', name);

    const valueStart = reader.skipSpace().cursor;
    const not = NEGATABLE.includes(name) && reader.accept('!');
    if (!REPEATABLE.includes(name)) {
      if (!not && negated.has(name) && name !== 'team')
        throw reader.errorAt(valueStart, 'argument.entity.options.inapplicable', name);
      (not ? negated : closed).add(name);
    }
    reader.skipSpace();
    const test = read(valueStart, not);
    if (test) selector.tests.push((entity) => test(entity) !== not);
    if (!reader.skipSpace().accept(',')) break;
  }
  if (!reader.accept(']')) throw reader.error('argument.entity.options.unterminated');
}

/** Each reads its value, and either changes the selector or returns a test. */
function optionReaders(
  reader: Reader,
  version: Version,
  selector: Selector,
): Record<string, (start: number, not: boolean) => Test | void> {
  const axes = (['x', 'y', 'z'] as const).flatMap((axis): [string, () => void][] => [
    [axis, () => void (selector.origin[axis] = reader.number('double'))],
    [`d${axis}`, () => void (selector.volume = { ...selector.volume, [axis]: reader.number('double') })],
  ]);
  const angle = (axis: 'yaw' | 'pitch'): Test => {
    const range = readRange(reader, 'double');
    return (entity) => inRange(entity.rotation[axis], range);
  };
  return {
    ...Object.fromEntries(axes),
    x_rotation: () => angle('pitch'),
    y_rotation: () => angle('yaw'),
    name() {
      const name = reader.string();
      return (entity) => entity.game.plain(entity.name) === name;
    },
    type(start, not) {
      const id = reader.id();
      if (!own(version.data.entitiesByName, shortId(id)))
        throw reader.errorAt(start, 'argument.entity.options.type.invalid', id);
      if (id === 'minecraft:player' && !not) selector.playersOnly = true;
      return (entity) => entity.type === shortId(id);
    },
    tag() {
      const tag = reader.word();
      return (entity) => (tag ? entity.tags.has(tag) : entity.tags.size === 0);
    },
    team() {
      const team = reader.word();
      return (entity) => (teamOf(entity.game.level, entity.holder)?.name ?? '') === team;
    },
    nbt() {
      const pattern = readCompound(reader, version);
      return (entity) => matches(pattern, dataOf(entity));
    },
    gamemode(start) {
      const name = reader.word();
      if (!GAME_MODES.some((mode) => mode === name))
        throw reader.errorAt(start, 'argument.entity.options.mode.invalid', name);
      selector.playersOnly = true;
      return (entity) => entity instanceof Player && entity.gameMode === name;
    },
    level() {
      const range = readRange(reader, 'int');
      selector.playersOnly = true;
      return (entity) => entity instanceof Player && inRange(entity.xpLevel, range);
    },
    scores() {
      const tests: Test[] = [];
      reader.expect('{');
      while (!reader.skipSpace().done && reader.peek() !== '}') {
        const objective = reader.word();
        reader.skipSpace().expect('=');
        const range = readRange(reader.skipSpace(), 'int');
        tests.push(({ game, holder }) =>
          inRange(game.level.objectives.get(objective)?.scores.get(holder)?.value, range),
        );
        reader.skipSpace().accept(',');
      }
      reader.expect('}');
      return (entity) => tests.every((test) => test(entity));
    },
    distance(start) {
      selector.distance = readRange(reader, 'double');
      if (Object.values(selector.distance).some((bound) => Number.isFinite(bound) && bound < 0))
        throw reader.errorAt(start, 'argument.entity.options.distance.negative');
    },
    limit(start) {
      selector.limit = reader.number('int');
      if (selector.limit < 1) throw reader.errorAt(start, 'argument.entity.options.limit.toosmall');
    },
    sort(start) {
      const name = reader.word();
      const sort = SORTS.find((candidate) => candidate === name);
      if (!sort) throw reader.errorAt(start, 'argument.entity.options.sort.irreversible', name);
      selector.sort = sort;
    },
  };
}
