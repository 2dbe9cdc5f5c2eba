import { Failure, type InputOf, type startRun } from '@lodewright/contracts';

type Request = Pick<InputOf<typeof startRun>, 'mode' | 'directory' | 'prompt'> & { isFresh?: true };

/**
 * What follows `agent`: `[api] PROMPT`, `mcp PROMPT` or `code DIRECTORY PROMPT`, with `fresh` before or after the first
 * two. A directory with spaces goes in quotes.
 */
export function parseAgentRequest(text: string): Request {
  const [, before, word = 'api', rest = ''] = /^(fresh(?:\s+|$))?(?:(api|mcp|code)(?:\s+|$))?(.*)/is.exec(text) ?? [];
  const mode = word.toLowerCase() as Request['mode'];
  if (mode !== 'code') {
    const prompt = before ? rest : rest.replace(/^fresh(?:\s+|$)/i, '');
    const isFresh = before !== undefined || prompt !== rest;
    if (prompt !== '') return { mode, prompt, ...(isFresh && { isFresh }) };
    throw new Failure(
      'invalid_input',
      `Say what you want, such as: !agent ${isFresh ? 'fresh ' : ''}give me a diamond`,
    );
  }
  const [, quoted, bare, prompt] = /^(?:"([^"]+)"|(\S+))\s+(\S.*)/s.exec(rest) ?? [];
  if (prompt) return { mode, directory: quoted ?? bare, prompt };
  throw new Failure(
    'invalid_input',
    'Name a directory and say what you want, such as: !agent code plugins shorten the motd',
  );
}
