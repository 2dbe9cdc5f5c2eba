import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Playground, VERSIONS } from '../testing/playground.ts';

describe.each(VERSIONS)('on %s', (version) => {
  const playground = new Playground(version);
  beforeAll(() => playground.start());
  afterAll(() => playground.server.remove());

  test("a client learns of an animal's lead, owner and age", async () => {
    const visitor = await playground.visit();
    const { x, y, z } = visitor.origin;
    const [fenceX, fenceZ] = [Math.floor(x), Math.floor(z)];
    const lead = version === '1.20.1' ? `Leash:{X:${fenceX},Y:${y},Z:${fenceZ}}` : `leash:[I;${fenceX},${y},${fenceZ}]`;
    await visitor.run(
      `summon cow ~2 ~ ~ {NoAI:1b,${lead}}`,
      'summon wolf ~3 ~ ~ {Owner:[I;0,0,0,7]}',
      'summon horse ~4 ~ ~ {Tame:1b}',
      'summon pig ~5 ~ ~ {NoAI:1b,Age:-24000}',
    );
    const seen = (type) => Object.values(visitor.bot.entities).find(({ name }) => name === type);
    await expect.poll(() => seen('pig')?.metadata[16]).toBe(true);
    await expect.poll(() => seen('cow').vehicle?.name).toBe('leash_knot');
    expect(seen('wolf').metadata.slice(17, 19)).toEqual([4, '00000000-0000-0000-0000-000000000007']);
    expect([seen('horse').metadata[17], seen('cow').metadata[16]]).toEqual([2, undefined]);
  });
});
