import { expect, it } from 'vitest';
import { parseCommand } from '../commands/parse-command.ts';
import { resolveBlockEdit } from '../commands/block-edits.ts';
import { isMade } from './made.ts';

it("tells people's blocks from the land, and takes an unknown one of the game's for theirs", () => {
  const land = ['stone', 'minecraft:oak_log', 'leaf_litter', 'deepslate_iron_ore', 'snow', 'poppy', 'terra:slate'];
  const work = [
    'oak_planks',
    'torch',
    'farmland',
    'wheat',
    'stripped_oak_log',
    'potted_dead_bush',
    'x',
    'terra:slate_door',
  ];
  expect([...land, ...work].filter((id) => isMade(id))).toEqual(work);
  expect([isMade('oak_leaves'), isMade('oak_leaves', { persistent: true })]).toEqual([false, true]);
});

it.each([
  ['oak_leaves', { command: 'setblock 1 2 3 minecraft:oak_leaves[persistent=true]', mode: undefined }],
  ['oak_leaves[persistent=false] keep', { command: 'setblock 1 2 3 oak_leaves[persistent=false] keep', mode: 'keep' }],
  ['air replace #logs destroy', { filter: '#logs', mode: 'destroy' }],
  ['oak_sign{a:"b replace air"}', { filter: undefined, mode: undefined }],
])('reads what a command sets in %s', (rest, expected) => {
  const [link] = parseCommand(`setblock 1 2 3 ${rest}`);
  expect(resolveBlockEdit(link, { dimension: 'minecraft:overworld' })).toMatchObject(expected);
});
