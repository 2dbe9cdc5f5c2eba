import { scrub } from '@lodewright/minecraft';
import { defineDetector } from './detector.ts';

/** A command may hold a password, or an entry for the vote. One that is mistyped goes to chat, and holds them too. */
const COMMAND = /^\s*(?:!|[^a-su-z]?\/[a-z]|[.7\\]?(?:login|register|changepassword) \S+(?: \S+)?\s*$)/i;

/** From 26.3 the log has these words before whatever the game tells everybody. */
export const withoutSystemPrefix = (message: string): string => message.replace(/^System chat: /, '');

export const playerChat = defineDetector({
  kind: 'player_chat',
  fromChat: (player, text) => !COMMAND.test(text) && { player, text: scrub(text) },
});

export const playerDied = defineDetector({
  kind: 'player_died',
  fromAnnouncement: ({ key, player, message, position, inventory, inventoryAt }) =>
    key.startsWith('death.') && { player, cause: key, message: scrub(message), position, inventory, inventoryAt },
});

export const advancement = defineDetector({
  kind: 'advancement',
  fromAnnouncement: ({ key, player, subject }) =>
    key.startsWith('chat.type.advancement.') && { player, title: subject.slice(1, -1) },
});
