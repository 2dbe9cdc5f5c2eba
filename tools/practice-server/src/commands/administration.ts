import { players, profiles } from '../arguments/entities.ts';
import { message } from '../arguments/texts.ts';
import { type CommandTree, OPTIONAL } from '../dispatcher/command-tree.ts';
import { sendPermissions } from '../network/command-packets.ts';
import type { Player } from '../players/player.ts';
import { CommandError, fail } from '../syntax/command-error.ts';
import { bracketed, joined, type Text, translate } from '../text/text.ts';

const accounts = profiles('targets');
const targets = players('targets');
const reason = message('reason');

export function addAdministrationCommands(tree: CommandTree): void {
  tree.require(0, 'list');
  tree.require(3, 'op', 'deop', 'kick');
  tree.require(4, 'stop', 'save-all', 'save-off', 'save-on');

  const listings: Record<string, (player: Player) => Text> = {
    list: (player) => player.displayName,
    'list uuids': (player) => translate('commands.list.nameAndId', player.name, player.uuid),
  };
  for (const [command, describe] of Object.entries(listings)) {
    tree.add([command], (call) => {
      const { players: online, properties } = call.game;
      call.reply('commands.list.players', online.length, properties.maxPlayers, joined(online.map(describe)));
      return online.length;
    });
  }

  for (const [command, change] of [
    ['op', 'add'],
    ['deop', 'remove'],
  ] as const) {
    tree.add([command, accounts], (call) => {
      const changed = call.get(accounts).filter((name) => call.game.operators[change](name));
      if (changed.length === 0) throw new CommandError(`commands.${command}.failed`);
      for (const name of changed) {
        const player = call.game.playerNamed(name);
        if (player) sendPermissions(player);
        call.report(`commands.${command}.success`, name);
      }
      return changed.length;
    });
  }

  tree.add(['kick', targets, OPTIONAL, reason], (call) => {
    const [kicked, given] = [call.get(targets), call.optional(reason)];
    const text = given ? (given.decorated ?? { text: given.body }) : translate('multiplayer.disconnect.kicked');
    for (const player of kicked) {
      call.report('commands.kick.success', player.displayName, text);
      player.connection.kick(text);
    }
    return kicked.length;
  });

  tree.add(['seed'], (call) => {
    const { seed } = call.game.options;
    call.reply(
      'commands.seed.success',
      bracketed({ text: String(seed), color: 'green', click: { action: 'copy_to_clipboard', value: String(seed) } }),
    );
    return Number(BigInt.asIntN(32, seed));
  });

  for (const autosaves of [true, false]) {
    tree.add([autosaves ? 'save-on' : 'save-off'], (call) => {
      if (call.game.autosaves === autosaves) fail(`commands.save.${autosaves ? 'alreadyOn' : 'alreadyOff'}`);
      call.game.autosaves = autosaves;
      call.report(`commands.save.${autosaves ? 'enabled' : 'disabled'}`);
      return 1;
    });
  }

  for (const command of ['save-all', 'save-all flush']) {
    tree.add([command], (call) => {
      call.reply('commands.save.saving');
      call.game.save();
      if (command.endsWith('flush'))
        for (const dimension of call.game.dimensions.values()) dimension.exportSome(Infinity);
      call.report('commands.save.success');
      return 1;
    });
  }

  tree.add(['stop'], (call) => {
    call.report('commands.stop.stopping');
    call.game.halt();
    return 1;
  });
}
