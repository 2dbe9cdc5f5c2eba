import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseSnbt } from '../snbt/parse.ts';
import { toPlainValue } from '../snbt/tag.ts';
import { componentToPlainText } from '../text/component.ts';
import { printableLines } from '../text/plain-text.ts';
import { tellrawCommands } from './tellraw.ts';

const argument = (command) => command.slice('tellraw @a '.length);
const shown = (command) => componentToPlainText(JSON.parse(argument(command)));

describe('tellrawCommands', () => {
  const button = [{ text: 'Yes', click: { action: 'run_command', command: '/trigger a set 1' }, hover: 'Go' }];
  const keys = (version) => Object.keys(JSON.parse(argument(tellrawCommands('@a', button, { version })[0])));

  it('spells events as the version does, and both ways when it is unknown', () => {
    expect(keys('1.21.4')).toEqual(['text', 'clickEvent', 'hoverEvent']);
    expect(keys('1.21.11')).toEqual(['text', 'click_event', 'hover_event']);
    expect(keys('26.3')).toEqual(keys('1.21.5'));
    expect(keys(undefined)).toHaveLength(5);
  });

  it('splits at the end of a line, else between words', () => {
    const [first, second] = ['a '.repeat(400), 'word '.repeat(400)];
    const lines = tellrawCommands('@a', [{ text: `${first}\n${second}` }], { version: '1.21.4' }).map(shown);
    expect(lines[0]).toBe(first);
    expect(lines.slice(1)).toEqual([expect.stringMatching(/^(word )+$/), expect.stringMatching(/^(word )+$/)]);
  });

  it('sends nothing for a blank message', () => {
    expect(tellrawCommands('@a', [{ text: ' \n§c' }], { version: '1.20.1' })).toEqual([]);
  });

  it('refuses a button that cannot fit', () => {
    expect(() => tellrawCommands('@a', [{ text: 'a', hover: 'x'.repeat(2000) }], { version: '1.20' })).toThrow('1446');
  });

  it('keeps all of any text, under the cap, in a form that is both JSON and SNBT', () => {
    const unit = fc.constantFrom('a', ' ', '\n', '"', '\\', '😀', '語', '\0', '\u2028', '\ud83d', '§', 'z'.repeat(60));
    const span = fc.record({
      text: fc.string({ unit, maxLength: 80, size: 'max' }),
      style: fc.constantFrom({}, { color: 'red', bold: true }),
    });
    const squeezed = (texts) => texts.join('').replace(/\s/g, '');
    fc.assert(
      fc.property(fc.array(span), fc.integer({ min: 256, max: 1446 }), (spans, maxBytes) => {
        const commands = tellrawCommands('@a', spans, { version: '1.21.5', maxBytes });
        for (const command of commands) {
          expect(Buffer.byteLength(command)).toBeLessThanOrEqual(maxBytes);
          expect(componentToPlainText(toPlainValue(parseSnbt(argument(command))))).toBe(shown(command));
        }
        expect(squeezed(commands.map(shown))).toBe(squeezed(spans.map(({ text }) => printableLines(text))));
      }),
      { seed: 1, numRuns: 150 },
    );
  });
});
