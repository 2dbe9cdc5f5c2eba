import { expect, it } from 'vitest';
import { briefOf } from './brief.ts';

const turnOf = (number) => ({
  id: `run-${number}`,
  request: `build tower ${number}`,
  status: 'done',
  reply: 'Built.',
  calls: [{ tool: 'survey_site', input: {}, result: { number, heights: 'h'.repeat(5_000) } }],
  edits: [
    {
      ...{
        id: `edit-${number}`,
        tool: 'build_structure',
        status: 'done',
        undoState: number === 3 ? 'undone' : 'ready',
      },
      regions: [{ dimension: 'minecraft:overworld', from: { x: number, y: 1, z: 2 }, to: { x: 9, y: 8, z: 7 } }],
    },
  ],
  designs: [{ id: `edit-${number}`, isPlan: false, input: { layers: `${number}`.padEnd(5_000, '#') } }],
});

it("keeps every request, edit and bound of a long conversation, and the newest turns' designs and calls", () => {
  const brief = briefOf(Array.from({ length: 50 }, (_, age) => turnOf(50 - age)));
  expect(brief.length).toBeLessThan(45_000);
  expect(brief.match(/They asked: "build tower \d+"/g).map((line) => parseInt(line.slice(25)))).toEqual(
    Array.from({ length: 50 }, (_, index) => index + 1),
  );
  expect(brief).toContain('Edit edit-3: build_structure from 3 1 2 to 9 8 7 in minecraft:overworld (done, undone)');
  expect(brief).toContain(`Design of edit edit-50: ${JSON.stringify(turnOf(50).designs[0].input)}`);
  expect(brief).toContain('Design of edit edit-1: get_design gives it');
  expect([brief.includes('{"number":50,'), brief.includes('{"number":1,')]).toEqual([true, false]);
});
