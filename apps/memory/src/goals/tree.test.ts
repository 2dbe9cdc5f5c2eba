import { expect, it } from 'vitest';
import { GoalTree } from './tree.ts';

const tree = (...rows) =>
  new GoalTree(rows.map(([id, parent, status = 'pending', priority = 50]) => ({ id, parent, status, priority })));

it('takes the first open leaf, by priority and then by age', () => {
  expect(tree([1, null], [2, null, 'pending', 60], [3, 2], [4, 2]).next()).toBe(3);
});

it('puts what is under way first, however deep and whatever its priority', () => {
  expect(tree([1, null, 'pending', 100], [2, null, 'pending', 0], [3, 2], [4, 2, 'active']).next()).toBe(4);
});

it('skips a blocked subtree, and a goal that waits only on one', () => {
  expect(tree([1, null, 'blocked'], [2, 1, 'active'], [3, null], [4, 3, 'blocked'], [5, null]).next()).toBe(5);
});

it('comes to a parent once its steps are finished, and never to the steps of a finished one', () => {
  expect(tree([1, null, 'dropped'], [2, 1], [3, null], [4, 3, 'done'], [5, 3, 'failed']).next()).toBe(3);
  expect(tree([1, null, 'done'], [2, 1]).next()).toBeNull();
});

it('does not count what is active below a blocked goal as under way', () => {
  expect(tree([1, null, 'pending', 90], [2, 1, 'blocked'], [3, 2, 'active'], [4, 1], [5, null, 'active']).next()).toBe(
    5,
  );
});
