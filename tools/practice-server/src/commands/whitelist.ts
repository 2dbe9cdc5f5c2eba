import { profiles } from '../arguments/entities.ts';
import type { CommandTree } from '../dispatcher/command-tree.ts';
import { writeProperties } from '../folder/server-properties.ts';
import { fail } from '../syntax/command-error.ts';

const accounts = profiles('targets');

export function addWhitelistCommand(tree: CommandTree): void {
  tree.require(3, 'whitelist');

  for (const on of [true, false]) {
    tree.add(['whitelist', on ? 'on' : 'off'], (call) => {
      const { properties, options } = call.game;
      if (properties.whiteList === on) fail(`commands.whitelist.${on ? 'alreadyOn' : 'alreadyOff'}`);
      properties.whiteList = on;
      writeProperties(options, properties);
      call.report(`commands.whitelist.${on ? 'enabled' : 'disabled'}`);
      return 1;
    });
  }

  for (const change of ['add', 'remove'] as const) {
    tree.add(['whitelist', change, accounts], (call) => {
      const changed = call.get(accounts).filter((name) => call.game.whitelist[change](name));
      for (const name of changed) call.report(`commands.whitelist.${change}.success`, name);
      return changed.length || fail(`commands.whitelist.${change}.failed`);
    });
  }

  tree.add(['whitelist list'], (call) => {
    const { names } = call.game.whitelist;
    if (names.length === 0) call.reply('commands.whitelist.none');
    else call.reply('commands.whitelist.list', names.length, names.join(', '));
    return names.length;
  });

  tree.add(['whitelist reload'], (call) => {
    call.game.whitelist.reload();
    call.report('commands.whitelist.reloaded');
    return 1;
  });
}
