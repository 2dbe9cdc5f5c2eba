import { expect, it } from 'vitest';
import { sidebarCommands } from './sidebar-commands.ts';

it('sends only the line that changed', () => {
  const [shown, next] = [
    ['a', 'b', 'c'],
    ['a', 'x'],
  ].map((lines) => ({ title: 'T', lines }));
  expect(sidebarCommands('o', next, shown, '1.21.4')).toEqual([
    'scoreboard players reset line2 o',
    'scoreboard players display name line1 o {"text":"x"}',
    'scoreboard objectives setdisplay sidebar o',
  ]);
});

it('makes each line one distinct word before 1.20.3, and never a selector', () => {
  const commands = sidebarCommands('o', { title: 'T', lines: ['<red>Ada 1.5 s', '@a', '', ''] }, undefined, '1.20.1');
  expect(commands.flatMap((command) => /players set (.*) o \d+$/.exec(command)?.[1] ?? [])).toEqual([
    'Ada_1.5_s',
    '_a',
    '_',
    '__',
  ]);
});
