import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import { type Block, brokenRule, type ModelRequest } from './model-rules.ts';

export const MODEL_KEY = 'stand-in-key-0123456789';

/** One answer of the model. A promise among the blocks holds the stream there until it settles. */
interface Answer {
  blocks?: (Block | Promise<unknown>)[];
  stopReason?: string;
  /** An HTTP error in place of a stream. */
  status?: number;
  /** Ends the stream with an `overloaded_error` after the blocks. */
  breaksOff?: boolean;
}

/** A function gets the results of the last turn's tool calls, parsed. */
type Move = Answer | ((results: unknown[]) => Answer | Promise<Answer>);

export const says = (text: string): Block => ({ type: 'text', text });
export const calls = (name: string, input: object = {}): Block => ({ type: 'tool_use', name, input });
export const turn = (...blocks: (Block | Promise<unknown>)[]): Answer => ({ blocks });

function deltasOf(block: Block): { start: Block; deltas: object[] } {
  const halves = (text: string): string[] => [text.slice(0, text.length / 2), text.slice(text.length / 2)];
  if (block.type === 'text') {
    return {
      start: { ...block, text: '' },
      deltas: halves(block.text ?? '').map((text) => ({ type: 'text_delta', text })),
    };
  }
  if (block.type === 'tool_use') {
    const deltas = halves(JSON.stringify(block.input)).map((part) => ({
      type: 'input_json_delta',
      partial_json: part,
    }));
    return { start: { ...block, input: {} }, deltas };
  }
  const { thinking, signature } = block;
  return {
    start: { ...block, thinking: '', signature: '' },
    deltas: [
      { type: 'thinking_delta', thinking },
      { type: 'signature_delta', signature },
    ],
  };
}

/** A scripted Messages API on loopback, as strict as the real one. Each answer costs 200 tokens, 60 of them cached. */
export class StandInModel {
  readonly requests: ModelRequest[] = [];
  /** Every byte of every request's body. */
  readonly bodies: string[] = [];
  readonly brokenRules: string[] = [];
  private readonly scripts = new Map<string, Move[]>();
  private readonly sent: Block[][] = [];
  private readonly server = createServer((request, response) => void this.answer(request, response));

  static async start(): Promise<StandInModel> {
    const model = new StandInModel();
    await once(model.server.listen(0, '127.0.0.1'), 'listening');
    return model;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  /** Requests whose first message ends with `prompt` get these moves, one each. */
  on(prompt: string, ...moves: Move[]): void {
    this.scripts.set(prompt, moves);
  }

  requestsFor(prompt: string): ModelRequest[] {
    return this.requests.filter((request) => request.messages[0]?.content[0]?.text?.endsWith(`\n${prompt}`));
  }

  stop(): void {
    this.server.close();
    this.server.closeAllConnections();
  }

  private async answer(http: IncomingMessage, response: ServerResponse): Promise<void> {
    const refuse = (status: number, message: string): void =>
      void response
        .writeHead(status, { 'content-type': 'application/json', 'retry-after': '0' })
        .end(JSON.stringify({ type: 'error', error: { type: 'api_error', message } }));
    const body = await readText(http);
    const request = JSON.parse(body) as ModelRequest;
    this.bodies.push(body);
    this.requests.push(request);
    if (http.url !== '/v1/messages') return refuse(404, 'Not found');
    const key = http.headers['x-api-key'] ?? http.headers.authorization?.replace('Bearer ', '');
    if (key !== MODEL_KEY) return refuse(401, 'invalid key');
    const broken = brokenRule(request, body, this.sent);
    if (broken) {
      this.brokenRules.push(broken);
      return refuse(400, broken);
    }
    const move = [...this.scripts].find(([prompt]) => this.requestsFor(prompt).includes(request))?.[1].shift();
    if (!move) return refuse(400, 'The stand-in has no move left for this prompt');
    const results = (request.messages.at(-1)?.content ?? []).flatMap(({ content }) =>
      content ? [JSON.parse(content) as unknown] : [],
    );
    const answer = typeof move === 'function' ? await move(results) : move;
    if (answer.status) return refuse(answer.status, `Scripted ${answer.status}`);
    await this.stream(answer, request, response);
  }

  private async stream(answer: Answer, request: ModelRequest, response: ServerResponse): Promise<void> {
    const send = (type: string, fields: object = {}): boolean =>
      response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    const usage = { input_tokens: 100, output_tokens: 1, cache_read_input_tokens: 60, cache_creation_input_tokens: 20 };
    const id = `msg_${randomUUID()}`;
    send('message_start', {
      message: { id, type: 'message', role: 'assistant', model: request.model, content: [], usage },
    });

    const content: Block[] = [];
    const thinking = { type: 'thinking', thinking: 'Let me see.', signature: randomUUID() };
    for (const entry of [thinking, ...(answer.blocks ?? [])]) {
      if (entry instanceof Promise) {
        await entry;
        continue;
      }
      const block = entry.type === 'tool_use' ? { ...entry, id: `toolu_${randomUUID()}` } : entry;
      const index = content.push(block) - 1;
      const { start, deltas } = deltasOf(block);
      send('content_block_start', { index, content_block: start });
      for (const delta of deltas) send('content_block_delta', { index, delta });
      send('content_block_stop', { index });
    }
    this.sent.push(content);
    if (answer.breaksOff) {
      send('error', { error: { type: 'overloaded_error', message: 'Overloaded' } });
    } else {
      const reason = answer.stopReason ?? (content.some(({ type }) => type === 'tool_use') ? 'tool_use' : 'end_turn');
      send('message_delta', { delta: { stop_reason: reason, stop_sequence: null }, usage: { output_tokens: 20 } });
      send('message_stop');
    }
    response.end();
  }
}
