import fc from 'fast-check';
import language from 'minecraft-data/minecraft-data/data/pc/1.20/language.json';
import packets from 'minecraft-packets';
import { expect, it } from 'vitest';
import { parseSnbt } from '../snbt/parse.ts';
import { componentToPlainText, MAX_PLAIN_TEXT_LENGTH, parseComponent, storedComponent } from './component.ts';

it('reads what a vanilla server sent', () => {
  const captures = packets.pc['1.20.1']['from-server'];
  const read = (json) => componentToPlainText(parseComponent(json), (key) => language[key]);
  expect(read(captures.system_chat[0].json.content)).toBe('[Server: Made nmptestbot a server operator]');
  expect(read(captures.player_chat[0].json.networkName)).toBe('nmptestbot');
});

it('reads SNBT, wrapped strings, numbered arguments and fallbacks', () => {
  const snbt = `{text:a,extra:[{"":"b"},{translate:x,fallback:"%2$s%%%s",with:[1,{text:c}]}]}`;
  expect(componentToPlainText(parseComponent(snbt))).toBe('abc%1');
});

it('reads a stored name as JSON until 1.21.4, and as it stands after', () => {
  const name = (snbt, version) => componentToPlainText(storedComponent(parseSnbt(snbt), version));
  expect(name(`'{"text":"Rex"}'`, '1.20.1')).toBe('Rex');
  expect(name(`'"Rex"'`, '1.21.4')).toBe('Rex');
  expect(name(`'"Rex"'`, '1.21.5')).toBe('"Rex"');
  expect(name(`{text:"Rex"}`, '26.1')).toBe('Rex');
  expect(name(`"Rex"`, undefined)).toBe('Rex');
});

it('bounds translations that multiply', () => {
  let component = 'x'.repeat(100);
  for (let level = 0; level < 40; level++) component = { translate: '%1$s'.repeat(10), with: [component] };
  expect(componentToPlainText(component)).toHaveLength(MAX_PLAIN_TEXT_LENGTH);
});

it('makes text of any value', () => {
  const key = fc.constantFrom('text', 'translate', 'with', 'extra', '', 'fallback');
  fc.assert(
    fc.property(fc.anything({ key }), (value) => {
      expect(componentToPlainText(value)).toBeTypeOf('string');
    }),
    { seed: 1, numRuns: 300 },
  );
});
