import { constant, word } from '../arguments/primitives.ts';
import { scoreHolders, team } from '../arguments/scores.ts';
import { component, resolveText } from '../arguments/texts.ts';
import { type CommandTree, OPTIONAL } from '../dispatcher/command-tree.ts';
import { entityOf } from '../dispatcher/source.ts';
import { label, type Team, teamOf } from '../scoreboard/scoreboard.ts';
import { fail } from '../syntax/command-error.ts';
import { COLORS, joined } from '../text/text.ts';

const newName = word('team');
const displayName = component('displayName');
const members = scoreHolders('members');
const color = constant('value', 'minecraft:color', (reader) => {
  const name = reader.word();
  if (name !== 'reset' && !COLORS.includes(name)) throw reader.error('argument.color.invalid', name);
  return name;
});

export function addTeamCommand(tree: CommandTree): void {
  tree.add(['team add', newName, OPTIONAL, displayName], (call) => {
    const { teams } = call.game.level;
    const name = call.get(newName);
    if (teams.has(name)) fail('commands.team.add.duplicate');
    const shown = resolveText(call.optional(displayName) ?? { text: name }, call.source);
    const added: Team = { name, displayName: shown, prefix: { text: '' }, suffix: { text: '' }, members: new Set() };
    teams.set(name, added);
    call.report('commands.team.add.success', label(added));
    return teams.size;
  });

  tree.add(['team remove', team], (call) => {
    const removed = call.get(team);
    call.game.level.teams.delete(removed.name);
    call.report('commands.team.remove.success', label(removed));
    return call.game.level.teams.size;
  });

  tree.add(['team list', OPTIONAL, team], (call) => {
    const one = call.optional(team);
    const names = one
      ? [...one.members].sort().map((text) => ({ text }))
      : [...call.game.level.teams.values()].map(label);
    const [key, subject] = one ? ['commands.team.list.members', [label(one)]] : ['commands.team.list.teams', []];
    if (names.length === 0) call.reply(`${key}.empty`, ...subject);
    else call.reply(`${key}.success`, ...subject, names.length, joined(names));
    return names.length;
  });

  tree.add(['team join', team, OPTIONAL, members], (call) => {
    const [chosen, joining] = [call.get(team), call.optional(members) ?? [entityOf(call.source)]];
    for (const { holder } of joining) {
      teamOf(call.game.level, holder)?.members.delete(holder);
      chosen.members.add(holder);
    }
    return call.reportOn(joining, 'commands.team.join.success', (who) => [who, label(chosen)]);
  });

  tree.add(['team leave', members], (call) => {
    const leaving = call.get(members);
    for (const { holder } of leaving) teamOf(call.game.level, holder)?.members.delete(holder);
    return call.reportOn(leaving, 'commands.team.leave.success');
  });

  for (const side of ['prefix', 'suffix'] as const) {
    const text = component(side);
    tree.add(['team modify', team, side, text], (call) => {
      const changed = call.get(team);
      changed[side] = resolveText(call.get(text), call.source);
      call.reply(`commands.team.option.${side}.success`, changed[side]);
      return 1;
    });
  }

  tree.add(['team modify', team, 'color', color], (call) => {
    const [changed, name] = [call.get(team), call.get(color)];
    if ((changed.color ?? 'reset') === name) fail('commands.team.option.color.unchanged');
    changed.color = name === 'reset' ? undefined : name;
    call.report('commands.team.option.color.success', label(changed), name);
    return 0;
  });
}
