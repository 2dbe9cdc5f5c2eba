import { expect, it } from 'vitest';
import { LoopDetector } from './loop-detector.ts';

const ok = { result: { status: 'succeeded' } };
const command = (text) => ({ id: 'x', name: 'run_console_command', input: { command: text } });
const call = { id: 'x', name: 'list_players', input: {} };
const stuckAt = (turns) => {
  const loops = new LoopDetector();
  return turns.findIndex((calls, turn) => calls.some(([call, outcome = ok]) => loops.isStuck(turn, call, outcome)));
};

it('stops two calls that alternate for nothing', () => {
  expect(stuckAt([call, command('a'), call, command('a'), call, command('a')].map((call) => [[call]]))).toBe(5);
});

it('allows five equal calls in one turn', () => {
  expect(stuckAt([Array(5).fill([command('summon zombie')])])).toBe(-1);
});

it('allows the same look after each new change, but not after each new failure', () => {
  const turns = (outcome) => ['a', 'b', 'c', 'd'].map((text) => [[command(text), outcome], [call]]);
  expect(stuckAt(turns(ok))).toBe(-1);
  expect(stuckAt(turns({ result: { status: 'failed' } }))).toBe(2);
});

it('allows a call whose result changes', () => {
  expect(stuckAt([1, 2, 3, 4].map((count) => [[call, { result: { count } }]]))).toBe(-1);
});
