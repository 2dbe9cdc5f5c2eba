import { defineDetector } from './detector.ts';

export const playerChat = defineDetector({
  kind: 'player_chat',
  // A command may hold a password, or an entry for the vote.
  fromChat: (player, text) => !text.trim().startsWith('!') && { player, text },
});

export const playerDied = defineDetector({
  kind: 'player_died',
  fromAnnouncement: ({ key, player, message, corpse }) =>
    key.startsWith('death.') && { player, cause: key, message, position: corpse },
});

export const advancement = defineDetector({
  kind: 'advancement',
  fromAnnouncement: ({ key, player, subject }) =>
    key.startsWith('chat.type.advancement.') && { player, title: subject.slice(1, -1) },
});
