import fc from 'fast-check';
import { expect, it } from 'vitest';
import { usesResponses } from './openai-style.ts';
import { readResponse } from './response.ts';

it.each([
  [null, true],
  ['https://api.openai.com/v1', true],
  ['https://eu.api.openai.com/v1/', true],
  ['https://api.openai.com/v1/chat/completions', false],
  ['https://api.openai.com.example.org/v1', false],
  ['http://localhost:11434/v1', false],
])('for the address %s, the Responses API is chosen: %s', (url, chosen) => {
  expect(usesResponses({ 'base-url': url })).toBe(chosen);
});

it('counts what was read from the cache and written to it apart', () => {
  const usage = {
    input_tokens: 100,
    output_tokens: 5,
    input_tokens_details: { cached_tokens: 60, cache_write_tokens: 30 },
  };
  const tokens = { inputTokens: 10, outputTokens: 5, cacheReadTokens: 60, cacheWriteTokens: 30 };
  expect(readResponse({ status: 'completed', output: [], usage }, 0).tokens).toEqual(tokens);
});

it('keeps no call that will get no result, and no negative count, whatever a response holds', () => {
  const item = fc.oneof(
    fc.record({
      type: fc.constant('function_call'),
      call_id: fc.option(fc.uuid()),
      name: fc.string(),
      arguments: fc.jsonValue(),
    }),
    fc.record({
      type: fc.constant('message'),
      content: fc.array(fc.record({ type: fc.constantFrom('output_text', 'refusal'), text: fc.string() }), {
        maxLength: 1,
      }),
    }),
    fc.record({ type: fc.string(), content: fc.jsonValue() }),
  );
  const count = fc.oneof(fc.integer(), fc.nat(100), fc.jsonValue());
  const response = fc.record({
    status: fc.constantFrom('completed', 'incomplete'),
    output: fc.array(item, { maxLength: 3 }),
    usage: fc.record({
      input_tokens: count,
      input_tokens_details: fc.record({ cached_tokens: count, cache_write_tokens: count }),
    }),
  });
  const holds = (body, junk) => {
    const { turn, items, tokens } = readResponse(body, 100);
    const kept = items.filter(({ type }) => type === 'function_call');
    expect(kept.map(({ call_id }) => call_id)).toEqual(turn.calls.map(({ id }) => id));
    expect(body.status === 'completed' || turn.calls.length === 0).toBe(true);
    expect(Math.min(...Object.values(tokens))).toBeGreaterThanOrEqual(0);
    expect(readResponse(junk, 100)).toBeUndefined();
  };
  fc.assert(fc.property(response, fc.jsonValue(), holds), { seed: 18, numRuns: 500 });
});
