import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readDecision } from './decision.ts';

it('finds the object among fences and remarks, whatever the reply holds', () => {
  const wrapped = fc.property(fc.string({ unit: 'binary', maxLength: 100 }), (reply) => {
    const text = `Here {it} is:\n\`\`\`json\n${JSON.stringify({ reply, gesture: 'Wave' })}\n\`\`\` {`;
    expect(readDecision(text)).toEqual({ reply: reply.trim(), gesture: 'wave' });
  });
  fc.assert(wrapped, { seed: 1 });
});

it('gives a decision or a fault for any text', () => {
  const text = fc.oneof(fc.json(), fc.string({ unit: fc.constantFrom('{', '}', '"', '\\', ':', '"reply"', '[') }));
  fc.assert(
    fc.property(text, (text) => {
      const read = readDecision(text);
      expect(read.reply ?? read.fault).toBeTypeOf('string');
    }),
    { seed: 1, numRuns: 300 },
  );
});

it('drops an unknown gesture, but names what is wrong with a task', () => {
  expect(readDecision('{"reply": "Hi", "gesture": "none", "task": null}')).toEqual({
    reply: 'Hi',
    gesture: null,
    task: null,
  });
  expect(readDecision('{"reply": "OK", "task": {"title": "dig", "doneWhen": {"owns": 1}}}').fault).toContain(
    'task.doneWhen',
  );
  expect(readDecision('{"reply": "OK", "task": {"title": "dig"').fault).toContain('no valid JSON');
});
