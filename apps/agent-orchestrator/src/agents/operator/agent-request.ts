import { Failure, type InputOf, type startRun } from '@lodewright/contracts';

type Request = Pick<InputOf<typeof startRun>, 'mode' | 'directory' | 'prompt'>;

/** What follows `agent`: `[api] PROMPT`, `mcp PROMPT` or `code DIRECTORY PROMPT`. A directory with spaces goes in quotes. */
export function parseAgentRequest(text: string): Request {
  const [, word = 'api', rest = text] = /^(api|mcp|code)(?:\s+|$)(.*)/is.exec(text) ?? [];
  const mode = word.toLowerCase() as Request['mode'];
  if (mode !== 'code') {
    if (rest === '') throw new Failure('invalid_input', 'Say what you want, such as: !agent give me a diamond');
    return { mode, prompt: rest };
  }
  const [, quoted, bare, prompt] = /^(?:"([^"]+)"|(\S+))\s+(\S.*)/s.exec(rest) ?? [];
  if (prompt) return { mode, directory: quoted ?? bare, prompt };
  throw new Failure(
    'invalid_input',
    'Name a directory and say what you want, such as: !agent code plugins shorten the motd',
  );
}
