import type { Player } from '@lodewright/contracts';
import { defineDetector, type Snapshot } from './detector.ts';

const onlyIn = (one: Snapshot, other: Snapshot): { player: Player }[] =>
  one.players
    .filter(({ uuid }) => !other.players.some((player) => player.uuid === uuid))
    .map(({ name, uuid }) => ({ player: { name, uuid } }));

export const playerJoined = defineDetector({
  kind: 'player_joined',
  fromLog: (event) => event?.type === 'joined' && { player: { name: event.name } },
  fromPoll: onlyIn,
});

export const playerLeft = defineDetector({
  kind: 'player_left',
  fromLog: (event) => event?.type === 'left' && { player: { name: event.name } },
  fromPoll: (now, before) => onlyIn(before, now),
});

export const dimensionChanged = defineDetector({
  kind: 'dimension_changed',
  fromPoll: (now, before) =>
    now.players.flatMap(({ name, uuid, dimension, place }) => {
      const from = before.players.find((player) => player.uuid === uuid)?.dimension ?? dimension;
      return place && from !== dimension ? [{ player: { name, uuid }, position: place, from }] : [];
    }),
});
