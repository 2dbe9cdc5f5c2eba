import { constant, integer, word } from '../arguments/primitives.ts';
import { objective as objectiveArgument, scoreHolders, trackedHolders } from '../arguments/scores.ts';
import { component, resolveText } from '../arguments/texts.ts';
import type { Call } from '../dispatcher/call.ts';
import { type CommandTree, OPTIONAL } from '../dispatcher/command-tree.ts';
import { playerOf } from '../dispatcher/source.ts';
import { criterionNamed } from '../scoreboard/criteria.ts';
import { label, scoreFor } from '../scoreboard/scoreboard.ts';
import { fail } from '../syntax/command-error.ts';
import { joined } from '../text/text.ts';
import { addSidebarCommands } from './sidebar.ts';

const objective = objectiveArgument('objective');
const newName = word('objective');
const displayName = component('displayName');
const target = scoreHolders('target', false);
const targets = scoreHolders('targets');
const score = integer('score');
const amount = integer('score', 0);
const value = integer('value');
const criterion = constant('criteria', 'minecraft:objective_criteria', (reader, version) => {
  const start = reader.cursor;
  const name = reader.take(/[^ ]*/y);
  const full = criterionNamed(name, version);
  if (!full) throw reader.errorAt(start, 'argument.criteria.invalid', name);
  return full;
});

export function addScoreboardCommands(tree: CommandTree): void {
  for (const add of [addObjectives, addScoreQueries, addScoreChanges, addSidebarCommands, addTrigger]) add(tree);
}

function addObjectives(tree: CommandTree): void {
  tree.add(['scoreboard objectives add', newName, criterion, OPTIONAL, displayName], (call) => {
    const { objectives } = call.game.level;
    const name = call.get(newName);
    if (objectives.has(name)) fail('commands.scoreboard.objectives.add.duplicate');
    const added = {
      name,
      criterion: call.get(criterion),
      displayName: resolveText(call.optional(displayName) ?? { text: name }, call.source),
      scores: new Map(),
    };
    objectives.set(name, added);
    call.report('commands.scoreboard.objectives.add.success', label(added));
    return objectives.size;
  });

  tree.add(['scoreboard objectives remove', objective], (call) => {
    const removed = call.get(objective);
    call.game.level.objectives.delete(removed.name);
    if (call.game.level.sidebar === removed.name) call.game.level.sidebar = undefined;
    call.report('commands.scoreboard.objectives.remove.success', label(removed));
    return call.game.level.objectives.size;
  });

  tree.add(['scoreboard objectives list'], (call) => {
    const labels = [...call.game.level.objectives.values()].map(label);
    if (labels.length === 0) call.reply('commands.scoreboard.objectives.list.empty');
    else call.reply('commands.scoreboard.objectives.list.success', labels.length, joined(labels));
    return labels.length;
  });
}

function addScoreQueries(tree: CommandTree): void {
  tree.add(['scoreboard players get', target, objective], (call) => {
    const [[owner], from] = [call.get(target), call.get(objective)];
    const found =
      from.scores.get(owner.holder) ?? fail('commands.scoreboard.players.get.null', from.name, owner.displayName);
    call.reply('commands.scoreboard.players.get.success', owner.displayName, found.value, label(from));
    return found.value;
  });

  tree.add(['scoreboard players list'], (call) => {
    const names = trackedHolders(call.game).map((text) => ({ text }));
    if (names.length === 0) call.reply('commands.scoreboard.players.list.empty');
    else call.reply('commands.scoreboard.players.list.success', names.length, joined(names));
    return names.length;
  });

  tree.add(['scoreboard players list', target], (call) => {
    const [{ holder, displayName: who }] = call.get(target);
    const held = [...call.game.level.objectives.values()].filter(({ scores }) => scores.has(holder));
    if (held.length === 0) call.reply('commands.scoreboard.players.list.entity.empty', who);
    else call.reply('commands.scoreboard.players.list.entity.success', who, held.length);
    for (const each of held)
      call.reply('commands.scoreboard.players.list.entity.entry', label(each), scoreFor(each, holder).value);
    return held.length;
  });
}

function addScoreChanges(tree: CommandTree): void {
  tree.add(['scoreboard players set', targets, objective, score], (call) => {
    const [owners, changed, next] = [call.get(targets), call.get(objective), call.get(score)];
    for (const { holder } of owners) scoreFor(changed, holder).value = next;
    return (
      (call.reportOn(owners, 'commands.scoreboard.players.set.success', (who) => [label(changed), who, next]) * next) |
      0
    );
  });

  for (const [verb, sign] of [
    ['add', 1],
    ['remove', -1],
  ] as const) {
    tree.add(['scoreboard players', verb, targets, objective, amount], (call) => {
      const [owners, changed, step] = [call.get(targets), call.get(objective), call.get(amount)];
      let total = 0;
      for (const { holder } of owners) {
        const held = scoreFor(changed, holder);
        held.value = (held.value + sign * step) | 0;
        total = (total + held.value) | 0;
      }
      call.reportOn(owners, `commands.scoreboard.players.${verb}.success`, (who) => [step, label(changed), who, total]);
      return total;
    });
  }

  tree.add(['scoreboard players reset', targets, OPTIONAL, objective], (call) => {
    const [owners, only] = [call.get(targets), call.optional(objective)];
    for (const { scores } of only ? [only] : call.game.level.objectives.values())
      for (const { holder } of owners) scores.delete(holder);
    return call.reportOn(owners, `commands.scoreboard.players.reset.${only ? 'specific' : 'all'}`, (who) =>
      only ? [label(only), who] : [who],
    );
  });

  tree.add(['scoreboard players enable', targets, objective], (call) => {
    const [owners, trigger] = [call.get(targets), call.get(objective)];
    if (trigger.criterion !== 'trigger') fail('commands.scoreboard.players.enable.invalid');
    const locked = owners.map(({ holder }) => scoreFor(trigger, holder)).filter(({ enabled }) => !enabled);
    if (locked.length === 0) fail('commands.scoreboard.players.enable.failed');
    for (const held of locked) held.enabled = true;
    call.reportOn(owners, 'commands.scoreboard.players.enable.success', (who) => [label(trigger), who]);
    return locked.length;
  });
}

function addTrigger(tree: CommandTree): void {
  const pull = (call: Call, form: 'simple' | 'add' | 'set'): number => {
    const [{ holder }, trigger, given] = [playerOf(call.source), call.get(objective), call.optional(value)];
    if (trigger.criterion !== 'trigger') fail('commands.trigger.failed.invalid');
    const held = trigger.scores.get(holder);
    if (!held?.enabled) fail('commands.trigger.failed.unprimed');
    held.enabled = false;
    held.value = ((form === 'set' ? 0 : held.value) + (given ?? 1)) | 0;
    call.report(`commands.trigger.${form}.success`, label(trigger), ...(given === undefined ? [] : [given]));
    return held.value;
  };
  tree.require(0, 'trigger');
  tree.add(['trigger', objective], (call) => pull(call, 'simple'));
  for (const form of ['add', 'set'] as const) tree.add(['trigger', objective, form, value], (call) => pull(call, form));
}
