import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseAgentRequest } from './agent-request.ts';

it.each([
  ['codex please', { mode: 'api', prompt: 'codex please' }],
  ['api code a sign', { mode: 'api', prompt: 'code a sign' }],
  ['MCP  hello', { mode: 'mcp', prompt: 'hello' }],
  ['code "my plugins" mend it', { mode: 'code', directory: 'my plugins', prompt: 'mend it' }],
])('reads %s', (text, request) => {
  expect(parseAgentRequest(text)).toEqual(request);
});

it.each(['', 'mcp', 'code', 'code plugins'])('answers "%s" with an example', (text) => {
  expect(() => parseAgentRequest(text)).toThrow('such as');
});

it('keeps any prompt as it was typed', () => {
  const prompts = fc.string().map((text) => `x${text}`);
  fc.assert(
    fc.property(prompts, (prompt) => void expect(parseAgentRequest(`code plugins ${prompt}`).prompt).toBe(prompt)),
    { seed: 4 },
  );
});

it.each([
  ['fresh a tower', 'api'],
  ['Fresh mcp a tower', 'mcp'],
  ['mcp fresh a tower', 'mcp'],
])('starts a new conversation for "%s"', (text, mode) => {
  expect(parseAgentRequest(text)).toEqual({ mode, prompt: 'a tower', isFresh: true });
});
