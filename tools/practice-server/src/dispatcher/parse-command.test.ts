import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createCommands } from '../commands/all-commands.ts';
import { Version } from '../game/version.ts';
import { CommandError } from '../syntax/command-error.ts';
import { parseCommand } from './parse-command.ts';

const VALID = [
  'execute as @a[name="x y",scores={v=1..},distance=..5] at @s unless block ~ ~-1 ~ oak_log[axis=y] run tp @s ^ ^ ^1',
  'execute store result storage a:b x[0].y int 0.5 run data get entity @p Inventory[{Slot:0b}].id',
  'tellraw @a ["",{"text":"x","color":"red","extra":[{"translate":"a","with":["b"]}]}]',
  'summon cow 1 2 3 {Tags:["a"],UUID:[I;1,2,3,4],Health:1.5f}',
  'fill 0 0 0 1 1 1 chest[facing=north]{Items:[]} replace air',
  'say hello @e[type=!player,limit=1]',
];

test.each(['1.20.1', '1.21.4', '1.21.11'])('on %s a damaged command parses or gets a parse error', (name) => {
  const tree = createCommands(new Version(name));
  for (const command of VALID) expect(parseCommand(tree, command, 4)).not.toHaveLength(0);

  const noise = fc.string({ unit: fc.constantFrom(...'{}[]"\'\\,:=!@~^.-1a '), maxLength: 3 });
  const damaged = fc
    .tuple(fc.constantFrom(...VALID), fc.nat(110), fc.nat(3), noise)
    .map(([text, at, cut, added]) => text.slice(0, at) + added + text.slice(at + cut));
  const property = fc.property(damaged, (command) => {
    try {
      parseCommand(tree, command, 4);
    } catch (error) {
      expect(error).toBeInstanceOf(CommandError);
      expect(error.place.input).toBe(command);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('a player who is no operator may not use a selector', () => {
  const tree = createCommands(new Version('1.21.4'));
  expect(() => parseCommand(tree, 'msg @a hi', 0)).toThrow('argument.entity.selector.not_allowed');
});
