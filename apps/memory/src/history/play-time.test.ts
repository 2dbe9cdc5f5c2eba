import { expect, it } from 'vitest';
import { playTimes } from './play-time.ts';

const at = (seconds, kind, name = null, lastBefore = null) => ({ kind, at: seconds * 1000, name, lastBefore });

it('counts only the part of each session that lies in the window, and ends sessions at a stop or a crash', () => {
  const events = [
    ...[at(0, 'player_joined', 'Ada'), at(150, 'player_left', 'Ada')],
    ...[at(200, 'player_joined', 'Bob'), at(230, 'server_stopped'), at(231, 'player_left', 'Bob')],
    ...[at(300, 'player_joined', 'Cy'), at(900, 'server_started', null, 320_000)],
    ...[at(950, 'player_joined', 'Ada'), at(960, 'player_joined', 'Gone')],
  ];
  expect(Object.fromEntries(playTimes(events, 100_000, 1_000_000, ['Ada']))).toEqual({ Ada: 100, Bob: 30, Cy: 20 });
});
