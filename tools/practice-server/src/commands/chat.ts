import { players } from '../arguments/entities.ts';
import { component, message, resolveText } from '../arguments/texts.ts';
import type { CommandTree } from '../dispatcher/command-tree.ts';
import { broadcastChat, sendChat } from '../players/chat.ts';
import { Player } from '../players/player.ts';

const targets = players('targets');
const words = message('message');
const text = component('message');

export function addChatCommands(tree: CommandTree): void {
  tree.require(0, 'me', 'msg', 'tell', 'w');

  for (const [command, type] of [
    ['say', 'say_command'],
    ['me', 'emote_command'],
  ] as const) {
    tree.add([command, words], (call) => {
      broadcastChat(call.game, { type, author: call.source.sender, name: call.source.name, ...call.get(words) });
      return 1;
    });
  }

  tree.add(['msg', targets, words], (call) => {
    const { sender, name, entity } = call.source;
    const recipients = call.get(targets);
    const whisper = { author: sender, name, ...call.get(words) };
    for (const recipient of recipients) {
      if (entity instanceof Player)
        sendChat(entity, { ...whisper, type: 'msg_command_outgoing', target: recipient.displayName });
      sendChat(recipient, { ...whisper, type: 'msg_command_incoming' });
    }
    return recipients.length;
  });
  tree.redirect(['tell'], ['msg']);
  tree.redirect(['w'], ['msg']);

  tree.add(['tellraw', targets, text], (call) => {
    const recipients = call.get(targets);
    for (const recipient of recipients) recipient.tell(resolveText(call.get(text), call.source));
    return recipients.length;
  });
}
