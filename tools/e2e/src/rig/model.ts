import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import {
  asModelRequest,
  brokenCompletionRule,
  completionOf,
  type CompletionRequest,
  refusedField,
} from './completions.ts';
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
export const calls = (name: string, input: object | string = {}): Block => ({ type: 'tool_use', name, input });
export const turn = (...blocks: (Block | Promise<unknown>)[]): Answer => ({ blocks });

/** The chat brain's answer. */
export const decides = (decision: object): Answer => turn(says(JSON.stringify(decision)));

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

const isFor = (request: ModelRequest, prompt: string): boolean =>
  request.messages[0]?.content[0]?.text?.endsWith(`\n${prompt}`) ?? false;

const isCompanions = ({ system, tools }: ModelRequest): boolean =>
  /^You are [^\n]*a companion/.test(system?.[0]?.text ?? '') &&
  !tools?.some(({ name }) => name === 'run_console_command');

/** A scripted model on loopback, in both wire formats and as strict as a real one. Each answer costs 200 tokens, 60 of them cached. */
export class StandInModel {
  readonly requests: ModelRequest[] = [];
  /** Every byte of those requests' bodies. */
  readonly bodies: string[] = [];
  /** Kept apart from the two above, since the companion reads chat and holds no privilege. */
  readonly companionRequests: ModelRequest[] = [];
  readonly brokenRules: string[] = [];
  private readonly scripts = new Map<string, Move[]>();
  private readonly sent: Block[][] = [];
  private readonly reasonings = new Set<string>();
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
    return [...this.requests, ...this.companionRequests].filter((request) => isFor(request, prompt));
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
    const completion = http.url === '/v1/chat/completions' ? (JSON.parse(body) as CompletionRequest) : undefined;
    const request = completion ? asModelRequest(completion) : (JSON.parse(body) as ModelRequest);
    if (isCompanions(request)) this.companionRequests.push(request);
    else {
      this.bodies.push(body);
      this.requests.push(request);
    }
    if (!completion && http.url !== '/v1/messages') return refuse(404, 'Not found');
    const key =
      (completion ? undefined : http.headers['x-api-key']) ?? http.headers.authorization?.replace('Bearer ', '');
    if (key !== MODEL_KEY) return refuse(401, 'invalid key');
    const unsupported = completion && refusedField(completion);
    if (unsupported) return refuse(400, unsupported);
    const broken = completion
      ? brokenCompletionRule(completion, this.reasonings)
      : brokenRule(request, body, this.sent);
    if (broken) {
      this.brokenRules.push(broken);
      return refuse(400, broken);
    }
    const move = [...this.scripts].find(([prompt]) => isFor(request, prompt))?.[1].shift();
    if (!move) return refuse(400, 'The stand-in has no move left for this prompt');
    const results = (request.messages.at(-1)?.content ?? []).flatMap(({ content }) =>
      content ? [JSON.parse(content) as unknown] : [],
    );
    const answer = typeof move === 'function' ? await move(results) : move;
    if (answer.status) return refuse(answer.status, `Scripted ${answer.status}`);
    if (!completion) return this.stream(answer, request, response);
    await Promise.all((answer.blocks ?? []).filter((entry) => entry instanceof Promise));
    const blocks = (answer.blocks ?? []).filter((entry): entry is Block => !(entry instanceof Promise));
    const overloaded = { error: { code: 502, message: 'Overloaded' } };
    response
      .writeHead(200, { 'content-type': 'application/json' })
      .end(JSON.stringify(answer.breaksOff ? overloaded : completionOf(blocks, answer.stopReason, this.reasonings)));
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
