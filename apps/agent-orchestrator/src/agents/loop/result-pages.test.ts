import fc from 'fast-check';
import { expect, it } from 'vitest';
import { MAX_RESULT_LENGTH, ResultPages } from './result-pages.ts';

it('gives any long result in pages that fit, lose nothing, and split no character or tag', () => {
  const holds = (start, unit, length) => {
    const [pages, text] = [new ResultPages(), start + unit.repeat(Math.ceil(length / unit.length))];
    const all = [pages.first(text)];
    while (pages.page(1, all.length + 1)) all.push(pages.page(1, all.length + 1));
    const bodies = all.map((page) => page.slice(0, page.lastIndexOf('\n')));
    expect(bodies.join('') === text).toBe(true);
    expect(all.filter((page) => page.length > MAX_RESULT_LENGTH || !page.isWellFormed())).toEqual([]);
    expect(bodies.slice(0, -1).some((body) => /<text\d*$/.test(body))).toBe(false);
  };
  const units = fc.constantFrom('x', '😀', '"<text123>",');
  fc.assert(fc.property(fc.string(), units, fc.integer({ min: 40_001, max: 200_000 }), holds), { seed: 18 });
});

it('leaves a result at the limit whole, and keeps the last eight longer ones', () => {
  const pages = new ResultPages();
  expect(pages.first('x'.repeat(MAX_RESULT_LENGTH))).toHaveLength(MAX_RESULT_LENGTH);
  for (let count = 0; count < 9; count++) pages.first('x'.repeat(MAX_RESULT_LENGTH + 1));
  expect([pages.page(1, 2), pages.page(2, 2)]).toEqual([undefined, expect.stringContaining('Page 2 of 2')]);
});
