import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { playersOrNone } from '../arguments/entities.ts';
import { boolean, integer, resourceId } from '../arguments/primitives.ts';
import { component, resolveText } from '../arguments/texts.ts';
import type { Call } from '../dispatcher/call.ts';
import { type CommandTree, OPTIONAL } from '../dispatcher/command-tree.ts';
import type { Game } from '../game/game.ts';
import type { BossBar } from '../game/level.ts';
import { BAR_COLORS, BAR_STYLES, type BarAction, sendBossBar } from '../network/level-packets.ts';
import type { Player } from '../players/player.ts';
import { fail } from '../syntax/command-error.ts';
import { bracketed, joined, type Text } from '../text/text.ts';

const id = resourceId('id');
const name = component('name');
const value = integer('value', 0);
const max = integer('max', 1);
const visible = boolean('visible');
const targets = playersOrNone('targets');

export function addBossBarCommand(tree: CommandTree): void {
  tree.add(['bossbar add', id, name], (call) => {
    const { bossBars } = call.game.level;
    if (bossBars.has(call.get(id))) fail('commands.bossbar.create.failed', call.get(id));
    const bar: BossBar = {
      id: call.get(id),
      uuid: randomUUID(),
      name: resolveText(call.get(name), call.source),
      color: 'white',
      style: 'progress',
      value: 0,
      max: 100,
      visible: true,
      players: new Set(),
    };
    bossBars.set(bar.id, bar);
    call.report('commands.bossbar.create.success', label(bar));
    return bossBars.size;
  });

  tree.add(['bossbar remove', id], (call) => {
    const bar = barOf(call);
    changeAudience(call.game, bar, () => bar.players.clear());
    call.game.level.bossBars.delete(bar.id);
    call.report('commands.bossbar.remove.success', label(bar));
    return call.game.level.bossBars.size;
  });

  tree.add(['bossbar list'], (call) => {
    const bars = [...call.game.level.bossBars.values()];
    if (bars.length === 0) call.reply('commands.bossbar.list.bars.none');
    else call.reply('commands.bossbar.list.bars.some', bars.length, joined(bars.map(label)));
    return bars.length;
  });

  addSetters(tree);
  addGetters(tree);
}

function addSetters(tree: CommandTree): void {
  const set = <Field extends keyof BossBar>(
    call: Call,
    field: Field,
    next: BossBar[Field],
    action: BarAction,
  ): number => {
    const bar = barOf(call);
    if (isDeepStrictEqual(bar[field], next)) fail(`commands.bossbar.set.${field}.unchanged`);
    bar[field] = next;
    for (const player of viewers(call.game, bar)) sendBossBar(player, bar, action);
    const numbers = typeof next === 'number' ? [next] : [];
    call.report(`commands.bossbar.set.${field}.success`, label(bar), ...numbers);
    return numbers[0] ?? 0;
  };
  const start = ['bossbar set', id];
  tree.add([...start, 'name', name], (call) => set(call, 'name', resolveText(call.get(name), call.source), 'name'));
  for (const color of BAR_COLORS) tree.add([...start, 'color', color], (call) => set(call, 'color', color, 'style'));
  for (const style of BAR_STYLES) tree.add([...start, 'style', style], (call) => set(call, 'style', style, 'style'));
  tree.add([...start, 'value', value], (call) => set(call, 'value', call.get(value), 'progress'));
  tree.add([...start, 'max', max], (call) => set(call, 'max', call.get(max), 'progress'));

  tree.add([...start, 'visible', visible], (call) => {
    const [bar, shown] = [barOf(call), call.get(visible)];
    const state = shown ? 'visible' : 'hidden';
    if (bar.visible === shown) fail(`commands.bossbar.set.visibility.unchanged.${state}`);
    changeAudience(call.game, bar, () => (bar.visible = shown));
    call.report(`commands.bossbar.set.visible.success.${state}`, label(bar));
    return 0;
  });

  tree.add([...start, 'players', OPTIONAL, targets], (call) => {
    const [bar, audience] = [barOf(call), call.optional(targets) ?? []];
    const uuids = new Set(audience.map(({ uuid }) => uuid));
    if (isDeepStrictEqual(uuids, bar.players)) fail('commands.bossbar.set.players.unchanged');
    changeAudience(call.game, bar, () => (bar.players = uuids));
    return reportPlayers(call, 'commands.bossbar.set.players.success');
  });
}

function addGetters(tree: CommandTree): void {
  for (const field of ['value', 'max'] as const) {
    tree.add(['bossbar get', id, field], (call) => {
      const bar = barOf(call);
      call.report(`commands.bossbar.get.${field}`, label(bar), bar[field]);
      return bar[field];
    });
  }
  tree.add(['bossbar get', id, 'visible'], (call) => {
    const bar = barOf(call);
    call.report(`commands.bossbar.get.visible.${bar.visible ? 'visible' : 'hidden'}`, label(bar));
    return Number(bar.visible);
  });
  tree.add(['bossbar get', id, 'players'], (call) => reportPlayers(call, 'commands.bossbar.get.players'));
}

function barOf(call: Call): BossBar {
  return call.game.level.bossBars.get(call.get(id)) ?? fail('commands.bossbar.unknown', call.get(id));
}

/** The id is only in the hover text, so RCON cannot read it from a list. */
function label(bar: BossBar): Text {
  const color = { pink: 'red', red: 'dark_red', purple: 'dark_blue' }[bar.color] ?? bar.color;
  return { ...bracketed(bar.name), color, insertion: bar.id, hover: { action: 'show_text', text: { text: bar.id } } };
}

function members(game: Game, bar: BossBar): Player[] {
  return game.players.filter(({ uuid }) => bar.players.has(uuid));
}

function viewers(game: Game, bar: BossBar): Player[] {
  return bar.visible ? members(game, bar) : [];
}

function changeAudience(game: Game, bar: BossBar, change: () => void): void {
  const before = viewers(game, bar);
  change();
  const after = viewers(game, bar);
  for (const player of before) if (!after.includes(player)) sendBossBar(player, bar, 'remove');
  for (const player of after) if (!before.includes(player)) sendBossBar(player, bar, 'add');
}

function reportPlayers(call: Call, key: string): number {
  const bar = barOf(call);
  const names = members(call.game, bar).map(({ displayName }) => displayName);
  if (names.length === 0) call.report(`${key}.none`, label(bar));
  else call.report(`${key}.some`, label(bar), names.length, joined(names));
  return names.length;
}
