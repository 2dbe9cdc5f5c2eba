import { expect, it } from 'vitest';
import { ProgressWatch } from './loop-detector.ts';

const ok = { result: { status: 'succeeded' } };
const command = (text) => ({ id: 'x', name: 'run_console_command', input: { command: text } });
const look = { id: 'x', name: 'list_players', input: {} };
const stuckAt = (turns) => {
  const watch = new ProgressWatch();
  return turns.findIndex((calls, turn) => calls.some(([call, outcome = ok]) => watch.isStuck(turn, call, outcome)));
};

it('stops two calls that alternate for nothing', () => {
  expect(stuckAt([look, command('a'), look, command('a'), look, command('a')].map((call) => [[call]]))).toBe(5);
});

it('allows five equal calls in one turn', () => {
  expect(stuckAt([Array(5).fill([command('summon zombie')])])).toBe(-1);
});

it('allows the same look after each new change, but not after each new failure', () => {
  const turns = (outcome) => ['a', 'b', 'c', 'd'].map((text) => [[command(text), outcome], [look]]);
  expect(stuckAt(turns(ok))).toBe(-1);
  expect(stuckAt(turns({ result: { status: 'failed' } }))).toBe(2);
});

it('allows a call whose result changes', () => {
  expect(stuckAt([1, 2, 3, 4].map((count) => [[look, { result: { count } }]]))).toBe(-1);
});
