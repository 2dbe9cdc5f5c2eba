import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text as readText } from 'node:stream/consumers';
import { promisify } from 'node:util';
import type { Block } from './model-rules.ts';
import { ROOT } from './stack.ts';

const VERSION = '2.1.358';
const PREFIX = join(ROOT, 'node_modules/.cache/claude-code');

export const CLAUDE_TOKEN = 'stand-in-oauth-token';

function installed(): string | undefined {
  const scope = join(PREFIX, 'node_modules/@anthropic-ai');
  // npm writes this file last.
  if (!existsSync(join(PREFIX, 'node_modules/.package-lock.json'))) return undefined;
  return readdirSync(scope)
    .flatMap((name) => ['claude', 'claude.exe'].map((file) => join(scope, name, file)))
    .find((path) => existsSync(path));
}

/** The real program, from npm on first need. It is 312 MB and proprietary, so it is no dependency. */
export async function realClaudeCode(): Promise<string> {
  if (!installed()) {
    mkdirSync(PREFIX, { recursive: true });
    const flags = ['--prefix', PREFIX, '--ignore-scripts', '--no-audit', '--no-fund'];
    await promisify(execFile)('npm', ['install', ...flags, `@anthropic-ai/claude-code@${VERSION}`]);
  }
  const program = installed();
  if (!program) throw new Error('npm has no Claude Code for this platform');
  return program;
}

/** A script that starts the program with an empty HOME, and writes the environment that it was given to `env.txt`. */
export function inEmptyHome(program: string, folder: string): string {
  const [script, home] = [join(folder, 'real-claude.sh'), join(folder, 'home')];
  mkdirSync(home);
  writeFileSync(script, `#!/bin/sh\nenv >'${join(folder, 'env.txt')}'\nHOME='${home}' exec '${program}' "$@"\n`, {
    mode: 0o755,
  });
  return script;
}

interface ClaudeRequest {
  model: string;
  tools?: { name: string }[];
  messages: unknown[];
}

/** The Messages API as Claude Code uses it. Each answer costs 100 tokens of input and 20 of output. */
export class ClaudeStandIn {
  readonly requests: ClaudeRequest[] = [];
  /** Every header and byte that it received. */
  received = '';
  private moves: Block[][] = [];
  private readonly server = createServer((request, response) => void this.answer(request, response));

  static async start(): Promise<ClaudeStandIn> {
    const model = new ClaudeStandIn();
    await once(model.server.listen(0, '127.0.0.1'), 'listening');
    return model;
  }

  get settings(): { 'base-url': string; 'oauth-token': string } {
    return {
      'base-url': `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`,
      'oauth-token': CLAUDE_TOKEN,
    };
  }

  /** The next answers, in order. After the last, a request is left hanging. */
  will(...moves: Block[][]): void {
    this.moves = moves;
    this.requests.length = 0;
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }

  private async answer(http: IncomingMessage, response: ServerResponse): Promise<void> {
    const body = await readText(http).catch(() => '');
    this.received += JSON.stringify(http.headers) + body;
    const refuse = (status: number, type: string): void =>
      void response
        .writeHead(status, { 'content-type': 'application/json' })
        .end(JSON.stringify({ type: 'error', error: { type, message: type } }));
    if (!/^\/v1\/messages(\?|$)/.test(http.url ?? '') || body === '') return refuse(404, 'not_found_error');
    if (http.headers.authorization !== `Bearer ${CLAUDE_TOKEN}`) return refuse(401, 'authentication_error');
    const request = JSON.parse(body) as ClaudeRequest;
    this.requests.push(request);
    const blocks = this.moves.shift();
    if (!blocks) return;

    const send = (type: string, fields: object = {}): boolean =>
      response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    const message = {
      id: `msg_${randomUUID()}`,
      type: 'message',
      role: 'assistant',
      model: request.model,
      content: [],
    };
    send('message_start', { message: { ...message, usage: { input_tokens: 100, output_tokens: 1 } } });
    for (const [index, block] of blocks.entries()) {
      const isText = block.type === 'text';
      const start = isText ? { ...block, text: '' } : { ...block, id: `toolu_${randomUUID()}`, input: {} };
      const delta = isText
        ? { type: 'text_delta', text: block.text }
        : { type: 'input_json_delta', partial_json: JSON.stringify(block.input) };
      send('content_block_start', { index, content_block: start });
      send('content_block_delta', { index, delta });
      send('content_block_stop', { index });
    }
    const reason = blocks.some(({ type }) => type === 'tool_use') ? 'tool_use' : 'end_turn';
    send('message_delta', { delta: { stop_reason: reason, stop_sequence: null }, usage: { output_tokens: 20 } });
    send('message_stop');
    response.end();
  }
}
