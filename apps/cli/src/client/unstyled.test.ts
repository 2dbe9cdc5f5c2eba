import { expect, it } from 'vitest';
import { printable } from './terminal.ts';
import { unstyled } from './unstyled.ts';

it("drops the model's styling, and keeps a player's text as it is", () => {
  expect(unstyled('<green>Done</green>, <bold><text1>', { '<text1>': '<red>Steve' })).toBe('Done, <red>Steve');
});

it('lets no control character through to the terminal', () => {
  expect(printable('a\u001b[2J\u009b\r\u202eb\n')).toBe('a\uFFFD[2J\uFFFD\uFFFD\uFFFDb\n');
});
