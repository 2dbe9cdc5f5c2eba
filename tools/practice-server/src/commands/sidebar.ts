import { objective as objectiveArgument, scoreHolders } from '../arguments/scores.ts';
import { component, resolveText } from '../arguments/texts.ts';
import { type CommandTree, OPTIONAL } from '../dispatcher/command-tree.ts';
import { label, scoreFor } from '../scoreboard/scoreboard.ts';
import { fail } from '../syntax/command-error.ts';

const objective = objectiveArgument('objective');
const displayName = component('displayName');
const name = component('name');
const targets = scoreHolders('targets');

/** The parts of `scoreboard` that decide how an objective is shown. */
export function addSidebarCommands(tree: CommandTree): void {
  tree.add(['scoreboard objectives setdisplay sidebar', OPTIONAL, objective], (call) => {
    const [{ level }, shown] = [call.game, call.optional(objective)];
    if (level.sidebar === shown?.name) fail(`commands.scoreboard.objectives.display.already${shown ? 'Set' : 'Empty'}`);
    level.sidebar = shown?.name;
    if (shown) call.report('commands.scoreboard.objectives.display.set', 'sidebar', shown.displayName);
    else call.report('commands.scoreboard.objectives.display.cleared', 'sidebar');
    return 0;
  });

  tree.add(['scoreboard objectives modify', objective, 'displayname', displayName], (call) => {
    const changed = call.get(objective);
    changed.displayName = resolveText(call.get(displayName), call.source);
    call.report('commands.scoreboard.objectives.modify.displayname', changed.name, label(changed));
    return 0;
  });
  if (!tree.version.atLeast('1.20.3')) return;

  tree.add(['scoreboard objectives modify', objective, 'numberformat blank'], (call) => {
    call.get(objective).hidesNumbers = true;
    call.report('commands.scoreboard.objectives.modify.objectiveFormat.set', call.get(objective).name);
    return 0;
  });

  tree.add(['scoreboard players display name', targets, objective, name], (call) => {
    const [owners, changed, text] = [call.get(targets), call.get(objective), resolveText(call.get(name), call.source)];
    for (const { holder } of owners) scoreFor(changed, holder).displayName = text;
    return call.reportOn(owners, 'commands.scoreboard.players.display.name.set.success', (who) => [
      text,
      who,
      label(changed),
    ]);
  });
}
