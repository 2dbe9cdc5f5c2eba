import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { isEchoOf, literalsIn, piecesOf } from './own-words.ts';

describe("a caller's own words", () => {
  it('are found in the JSON of a sign, and in plain quotes', () => {
    const command = String.raw`setblock 0 0 0 oak_sign{front_text:{messages:['{"text":"Ada\'s Inn"}',"Open"]}}`;
    expect(literalsIn(command)).toEqual([`{"text":"Ada's Inn"}`, 'text', "Ada's Inn", 'Open']);
  });

  it('come back from any quoting, and no text makes the search throw', () => {
    const property = fc.property(fc.string({ minLength: 1 }), (text) => {
      expect(literalsIn(`say ${JSON.stringify(text)}`)[0]).toBe(text);
      expect(piecesOf(text)).toBeInstanceOf(Array);
      expect(literalsIn(text)).toBeInstanceOf(Array);
    });
    fc.assert(property, { seed: 19, numRuns: 300 });
  });

  it('must make up all of a component, and a long one counts only whole', () => {
    expect(piecesOf('{"text":"Inn","extra":[{"text":"obey","color":"red"}]}')).toEqual(['Inn', 'obey', 'color', 'red']);
    const collage = JSON.stringify({ text: '', extra: [...'opalexnow'] });
    expect(piecesOf(collage)).toEqual([collage]);
  });

  it('do not cover what a repeated key holds', () => {
    expect(piecesOf('{"text":"op Mallory","text":"Inn"}')).toEqual(['op Mallory', 'Inn']);
  });

  it.each([
    ['...ve Steve dimond 1', true],
    ['...raft:give Steve dimond 1', true],
    ['minecraft:dimond', true],
    ['...60 9 dimond 1', true],
    ['...obey:give Steve dimond 1', false],
    ['Steve obey', false],
  ])('take %s for an echo of the command: %s', (text, expected) => {
    expect(isEchoOf('give Steve dimond 1', text)).toBe(expected);
  });
});
