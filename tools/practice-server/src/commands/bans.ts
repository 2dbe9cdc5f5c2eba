import { profiles } from '../arguments/entities.ts';
import { message } from '../arguments/texts.ts';
import { type CommandTree, OPTIONAL } from '../dispatcher/command-tree.ts';
import { fail } from '../syntax/command-error.ts';
import { translate } from '../text/text.ts';

const accounts = profiles('targets');
const reason = message('reason');

export function addBanCommands(tree: CommandTree): void {
  tree.require(3, 'ban', 'banlist', 'pardon');

  tree.add(['ban', accounts, OPTIONAL, reason], (call) => {
    const { game, source } = call;
    const given = call.optional(reason);
    const text = given?.decorated ? game.plain(given.decorated) : (given?.body ?? 'Banned by an operator.');
    const banned = call.get(accounts).filter((name) => game.bans.add(name, game.plain(source.name), text));
    for (const name of banned) {
      call.report('commands.ban.success', name, text);
      const player = game.players.find(({ username }) => username === name);
      player?.connection.kick(translate('multiplayer.disconnect.banned'));
    }
    return banned.length || fail('commands.ban.failed');
  });

  tree.add(['pardon', accounts], (call) => {
    const pardoned = call.get(accounts).filter((name) => call.game.bans.remove(name));
    for (const name of pardoned) call.report('commands.pardon.success', name);
    return pardoned.length || fail('commands.pardon.failed');
  });

  tree.add(['banlist', OPTIONAL, 'players'], (call) => {
    const { entries } = call.game.bans;
    if (entries.length === 0) call.reply('commands.banlist.none');
    else call.reply('commands.banlist.list', entries.length);
    for (const ban of entries) call.reply('commands.banlist.entry', ban.name, ban.source, ban.reason);
    return entries.length;
  });
}
