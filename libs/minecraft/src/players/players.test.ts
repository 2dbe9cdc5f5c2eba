import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readSnbt } from '../snbt/parse.ts';
import { accountInDisplayName, playerSelector } from './names.ts';
import { parsePlayerList } from './player-list.ts';
import { uuidFromInts, uuidToInts } from '../uuid.ts';

const legalName = fc.stringMatching(/^[!-~]{1,16}$/);
const options = { seed: 1, numRuns: 300 };

it('keeps any legal name inside its selector', () => {
  fc.assert(
    fc.property(fc.oneof(legalName, fc.constantFrom('@a', '"]', '\\', '!Steve')), (name) => {
      const selector = playerSelector(name);
      const { tag, end } = readSnbt(selector, '@a[name='.length);
      expect([tag.value, selector.slice(end)]).toEqual([name, ',limit=1]']);
    }),
    options,
  );
  expect(() => playerSelector('a\nb')).toThrow('control characters');
});

it('reads a list of any legal names', () => {
  fc.assert(
    fc.property(fc.array(fc.record({ name: legalName, uuid: fc.uuid() })), (players) => {
      const names = players.map(({ name, uuid }) => `${name} (${uuid})`).join(', ');
      const reply = `There are ${players.length} of a max of 20 players online: ${names}`;
      expect(parsePlayerList(reply)).toEqual({ max: 20, players });
    }),
    options,
  );
});

it('refuses a list that other output got into', () => {
  expect(parsePlayerList('There are 0 of a max of 20 players online: Saved the game')).toBeUndefined();
  expect(parsePlayerList('There are 1 of a max of 20 players online: ')).toBeUndefined();
});

it('finds the account behind a team prefix, unless two fit', () => {
  const accounts = [{ name: 'Steve' }, { name: 'Alex' }];
  expect(accountInDisplayName('[Mod]Steve*', accounts)).toEqual({ name: 'Steve' });
  expect(accountInDisplayName('Alex Steve', accounts)).toBeUndefined();
  expect(accountInDisplayName('Steven', accounts)).toBeUndefined();
});

it('turns a UUID into four ints and back', () => {
  fc.assert(
    fc.property(fc.uuid(), (uuid) => {
      expect(uuidFromInts(uuidToInts(uuid))).toBe(uuid);
    }),
    options,
  );
});
