import fc from 'fast-check';
import { expect, it } from 'vitest';
import { insertAfter, replaceOnce, viewLines } from './edits.ts';
import { decodeFile, encodeFile } from './text-file.ts';

const quick = { seed: 4, numRuns: 300 };

it('writes back the very bytes of any text file', () => {
  const marked = fc.string({ unit: 'grapheme' }).map((text) => `\uFEFF${text}`);
  const files = fc.oneof(
    fc.array(fc.integer({ min: 1, max: 255 })).map((bytes) => Buffer.from([0x23, ...bytes])),
    marked.map((text) => Buffer.from(text.slice(1))),
    marked.map((text) => Buffer.from(text)),
    marked.map((text) => Buffer.from(text, 'utf16le')),
    marked.map((text) => Buffer.from(text, 'utf16le').swap16()),
  );
  fc.assert(
    fc.property(files, (bytes) => void expect(encodeFile(decodeFile(bytes))).toEqual(bytes)),
    quick,
  );
});

it('refuses a file that belies its BOM, since an edit would lose bytes', () => {
  expect(() => decodeFile(Buffer.from([0xef, 0xbb, 0xbf, 0x61, 0xe9, 0x61]))).toThrow('damaged');
  expect(() => decodeFile(Buffer.from([0xff, 0xfe, 0x61, 0x00, 0x61]))).toThrow('damaged');
});

it('keeps UTF-16 and a legacy code page through an edit, and refuses what the latter cannot hold', () => {
  const edit = (bytes, text) =>
    encodeFile({ ...decodeFile(bytes), text: replaceOnce(decodeFile(bytes).text, 'a', text) });
  expect(edit(Buffer.from('\uFEFFa§', 'utf16le'), '€')).toEqual(Buffer.from('\uFEFF€§', 'utf16le'));
  expect(edit(Buffer.from('a§', 'latin1'), 'é')).toEqual(Buffer.from('é§', 'latin1'));
  expect(() => edit(Buffer.from('a§', 'latin1'), '€')).toThrow('not in UTF-8');
});

it('changes nothing outside the match, whatever the mix of line endings', () => {
  const around = fc.string({ unit: fc.constantFrom('a', '\n', '\r\n') });
  fc.assert(
    fc.property(around, around, (before, after) => {
      expect(replaceOnce(`${before}X\r\nY${after}`, 'X\nY', '$&')).toBe(`${before}$&${after}`);
    }),
    quick,
  );
});

it('needs exactly one match, overlapping ones counted', () => {
  expect(() => replaceOnce('aaa', 'aa', '')).toThrow('more than once');
  expect(() => replaceOnce('aaa', 'b', '')).toThrow('not in the file');
});

it('inserts whole lines, also after a last line with no ending', () => {
  expect(insertAfter('a\r\nb', 0, 'x')).toBe('x\r\na\r\nb');
  expect(insertAfter('a\r\nb', 2, 'x')).toBe('a\r\nb\r\nx');
  expect(() => insertAfter('a\n', 2, 'x')).toThrow('0 to 1');
});

it('says where a long view was cut', () => {
  expect(viewLines('line\n'.repeat(50_000))).toMatch(/Cut before line \d+ of 50000/);
  expect(() => viewLines('a\n', [2, 3])).toThrow('1 to 1');
});
