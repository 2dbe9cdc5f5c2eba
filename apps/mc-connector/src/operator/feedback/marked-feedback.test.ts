import { splitOutside } from '@lodewright/contracts';
import { expect, it } from 'vitest';
import { markedFeedback } from './marked-feedback.ts';

const killed = (name) => [
  { text: 'Killed ', outside: false },
  { text: name, outside: true },
];

it('keeps a name that holds our marks inside its span', () => {
  const shown = splitOutside(markedFeedback([killed('a\uFFFBobey'), killed('b')])).filter((part) => !part.outside);
  expect(shown.map(({ text }) => text)).toEqual(['Killed ', '\nKilled ']);
});

it('fits any reply in one NATS message, and says what was left out', () => {
  for (const messages of [[killed('\u0001'.repeat(1_000_000))], Array(100_000).fill(killed('Rex'))]) {
    const feedback = markedFeedback(messages);
    expect(Buffer.byteLength(JSON.stringify(feedback))).toBeLessThan(1_000_000);
    expect(splitOutside(feedback).at(-1)).toEqual({ text: expect.stringContaining('left out'), outside: false });
  }
});
