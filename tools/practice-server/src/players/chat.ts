import { registryId } from '../network/registries.ts';
import { wireText } from '../text/text-writer.ts';
import { hasIllegalCharacter, type Text, translate } from '../text/text.ts';
import type { Player, PlayerHost } from './player.ts';

const LOG_WORDING = { chat: 'chat.type.text', say_command: 'chat.type.announcement', emote_command: 'chat.type.emote' };

export interface ChatMessage {
  type: keyof typeof LOG_WORDING | 'msg_command_incoming' | 'msg_command_outgoing';
  /** Who typed it, which under `execute as` is not who it is shown as. RCON has none. */
  author: Player | undefined;
  name: Text;
  target?: Text;
  body: string;
  /** The body with its selectors replaced by names, if it had any. */
  decorated?: Text;
}

export function sendChat(to: Player, { type, author, name, target, body, decorated }: ChatMessage): void {
  const { version } = to.game;
  const wire = (text: Text | undefined): unknown => text && wireText(text, version);
  const id = registryId(version, 'chat_type', type);
  const chatType = version.atLeast('1.21') ? { chatType: id } : id;
  if (!author) {
    to.connection.send('profileless_chat', {
      message: wire(decorated ?? { text: body }),
      type: chatType,
      name: wire(name),
      target: wire(target),
    });
    return;
  }
  to.connection.send('player_chat', {
    globalIndex: to.chatIndex++,
    senderUuid: author.uuid,
    index: 0,
    plainMessage: body,
    timestamp: BigInt(Date.now()),
    salt: 0n,
    previousMessages: [],
    unsignedChatContent: wire(decorated),
    filterType: 0,
    type: chatType,
    networkName: wire(name),
    networkTargetName: wire(target),
  });
}

export function broadcastChat(game: PlayerHost, message: ChatMessage & { type: keyof typeof LOG_WORDING }): void {
  // Nothing is signed in offline mode.
  game.log.info(
    `[Not Secure] ${game.plain(translate(LOG_WORDING[message.type], message.name, message.decorated ?? message.body))}`,
  );
  for (const player of game.players) sendChat(player, message);
}

export function handleChat(player: Player, runCommand: (command: string) => void): void {
  const { connection, game } = player;
  const receive = (text: string, limit: number, act: () => void): void => {
    if (text.length > limit) {
      const reason = `The received string length is longer than maximum allowed (${text.length} > ${limit})`;
      return connection.kick(
        translate('disconnect.genericReason', `Internal Exception: io.netty.handler.codec.DecoderException: ${reason}`),
      );
    }
    if (hasIllegalCharacter(text)) return connection.kick(translate('multiplayer.disconnect.illegal_characters'));
    act();
    player.spam += 20;
    if (player.spam > 200 && player.permissionLevel === 0) connection.kick(translate('disconnect.spam'));
  };

  connection.on('chat_message', ({ message }) =>
    receive(message, 256, () =>
      broadcastChat(game, { type: 'chat', author: player, name: player.displayName, body: message }),
    ),
  );
  for (const packet of ['chat_command', 'chat_command_signed'] as const) {
    connection.on(packet, ({ command }) =>
      receive(command, game.version.atLeast('1.20.5') ? 32767 : 256, () => runCommand(command)),
    );
  }
}
