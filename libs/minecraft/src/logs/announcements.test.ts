import fc from 'fast-check';
import minecraftData from 'minecraft-data';
import { describe, expect, it } from 'vitest';
import { AnnouncementReader } from './announcements.ts';

describe.each(['1.20.1', '1.21.4', '1.21.11'])('on %s', (version) => {
  const language = new Map(Object.entries(minecraftData(version).language));
  const reader = new AnnouncementReader(language);
  // The one without a slot is the text of a link.
  const deaths = [...language].filter(([key, wording]) => key.startsWith('death.') && /^%(1\$)?s/.test(wording));
  const say = (wording, ...values) => wording.replace(/%(?:(\d)\$)?s/g, (_, number = 1) => values[number - 1]);

  it('reads every death message', () => {
    expect(deaths.length).toBeGreaterThan(90);
    for (const [, wording] of deaths) {
      const { key, values } = reader.read(say(wording, 'Ada', 'Zombie', '[Sting]'));
      expect([language.get(key), values[0]]).toEqual([wording, 'Ada']);
    }
  });

  it("takes no other subject from a killer's or a weapon's name", () => {
    const wording = fc.constantFrom(...deaths.map(([, text]) => text));
    const forged = fc.oneof(
      wording.map((text) => say(text, 'Bob', 'Eve', '[Axe]')),
      fc.constant('Bob has made the advancement [Free]'),
      fc.string(),
    );
    fc.assert(
      fc.property(wording, forged, forged, (text, killer, weapon) => {
        const { key, values } = reader.read(say(text, 'Ada', killer, `[${weapon}]`));
        expect([key.split('.')[0], values[0]]).toEqual(['death', 'Ada']);
      }),
      { seed: 17, numRuns: 500 },
    );
  });

  it('reads an advancement, and no ordinary line', () => {
    expect(reader.read('Ada has reached the goal [Sky]')).toEqual({
      key: 'chat.type.advancement.goal',
      values: ['Ada', '[Sky]'],
    });
    expect(reader.read('Ada joined the game')).toBeUndefined();
  });
});
