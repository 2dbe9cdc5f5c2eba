import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  asModelRequest,
  brokenCompletionRule,
  completionOf,
  type CompletionRequest,
  refusedField,
} from './completions.ts';
import {
  BLIND_MODEL,
  type Block,
  brokenRule,
  imagesIn,
  MISSING_MODEL,
  type ModelRequest,
  partsOf,
  SMALL_MODEL,
} from './model-rules.ts';
import { LOADED_MODELS, ollamaFields } from './ollama.ts';
import {
  brokenResponsesRule,
  eventsOf,
  fromResponsesRequest,
  type Item,
  outputOf,
  refusedByModel,
  type ResponsesRequest,
} from './responses.ts';

export const MODEL_KEY = 'stand-in-key-0123456789';

/** One answer of the model. A promise among the blocks holds the stream there until it settles. */
interface Answer {
  blocks?: (Block | Promise<unknown>)[];
  stopReason?: string;
  /** An HTTP error in place of a stream. */
  status?: number;
  /** That error's body. */
  body?: unknown;
  /** An answer that never ends: with not even headers, with a byte now and then, or with all that the wire takes. */
  endless?: 'silence' | 'drip' | 'flood';
  /** Ends the stream with an `overloaded_error` after the blocks. */
  breaksOff?: boolean;
}

/** A function gets the results of the last turn's tool calls, parsed unless one is a page of a longer one. */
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
    deltas: [{ type: 'thinking_delta', thinking }, ...(signature ? [{ type: 'signature_delta', signature }] : [])],
  };
}

/** Words of ours after a cut-off may follow the prompt, where the format has no room for a message of their own. */
const isFor = (request: ModelRequest, prompt: string): boolean =>
  request.messages[0]?.content[0]?.text?.split('\n\nYour answer reached')[0]?.endsWith(`\n${prompt}`) ?? false;

/** A real model calls only what it is offered. So a script's call of any other tool goes through `call_tool`. */
function asOffered(block: Block, { tools = [] }: ModelRequest): Block {
  const offers = (wanted?: string): boolean => tools.some(({ name }) => name === wanted);
  if (block.type !== 'tool_use' || offers(block.name) || !offers('call_tool')) return block;
  return calls('call_tool', { name: block.name, input: block.input });
}

const sendEvent = (response: ServerResponse, type: string, fields: object = {}): boolean =>
  response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`);

/** Comments, which keep a stream alive and mean nothing. */
async function* filler(pace: 'drip' | 'flood'): AsyncGenerator<string> {
  for (;;) yield pace === 'drip' ? await sleep(50, ':\n') : `:${' '.repeat(65_536)}\n`;
}

const isCompanions = ({ system, tools }: ModelRequest): boolean =>
  /^You are [^\n]*a companion/.test(system?.[0]?.text ?? '') &&
  !tools?.some(({ name }) => name === 'run_console_command');

/** A scripted model on loopback, in three wire formats and as strict as a real one. Each answer costs 200 tokens, 60 of them cached. */
export class StandInModel {
  readonly requests: ModelRequest[] = [];
  /** Every byte of those requests' bodies. */
  readonly bodies: string[] = [];
  /** Kept apart from the two above, since the companion reads chat and holds no privilege. */
  readonly companionRequests: ModelRequest[] = [];
  readonly companionBodies: string[] = [];
  readonly brokenRules: string[] = [];
  /** How many endless answers a client still holds open. */
  endlessAnswers = 0;
  private readonly scripts = new Map<string, Move[]>();
  private readonly sent: Block[][] = [];
  private readonly outputs: Item[][] = [];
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
    const json = (status: number, value: unknown): void =>
      void response
        .writeHead(status, { 'content-type': 'application/json', 'retry-after': '0' })
        .end(JSON.stringify(value));
    const refuse = (status: number, message: string): void =>
      json(status, { type: 'error', error: { type: 'api_error', message } });
    if (http.url === '/api/ps') return json(200, LOADED_MODELS);
    if (!/^\/v1\/(messages|chat\/completions|responses)$/.test(http.url ?? '')) return refuse(404, 'Not found');
    const body = await readText(http);
    const parsed: unknown = JSON.parse(body);
    const completion = http.url === '/v1/chat/completions' ? (parsed as CompletionRequest) : undefined;
    const responses = http.url === '/v1/responses' ? (parsed as ResponsesRequest) : undefined;
    const converted = completion ? asModelRequest(completion) : responses && fromResponsesRequest(responses);
    const request = converted ?? (parsed as ModelRequest);
    for (const block of converted ? [] : request.messages.flatMap(({ content }) => content))
      if (block.content) Object.assign(block, partsOf(block.content));
    (isCompanions(request) ? this.companionRequests : this.requests).push(request);
    (isCompanions(request) ? this.companionBodies : this.bodies).push(body);

    const key =
      (converted ? undefined : http.headers['x-api-key']) ?? http.headers.authorization?.replace('Bearer ', '');
    if (key !== MODEL_KEY) return refuse(401, 'invalid key');
    if (request.model === MISSING_MODEL) return refuse(404, `model: ${request.model}`);
    if (request.model === SMALL_MODEL && request.max_tokens > 8_192)
      return refuse(
        400,
        `max_tokens: ${request.max_tokens} > 8192, which is the maximum allowed number of output tokens`,
      );
    // llama.cpp's status and words.
    if (request.model === BLIND_MODEL && imagesIn(request).length > 0)
      return refuse(
        500,
        'image input is not supported - hint: if this is unexpected, you may need to provide the mmproj',
      );
    if (imagesIn(request).some((image) => !image.startsWith('iVBORw0KGgo'))) return refuse(400, 'That is no PNG');
    const unsupported = completion ? refusedField(completion) : responses && refusedByModel(responses);
    if (unsupported) return refuse(400, unsupported);
    const broken = completion
      ? brokenCompletionRule(completion, this.reasonings)
      : responses
        ? brokenResponsesRule(responses, this.outputs)
        : brokenRule(request, body, this.sent);
    if (broken) {
      this.brokenRules.push(broken);
      return refuse(400, broken);
    }
    const move = [...this.scripts].find(([prompt]) => isFor(request, prompt))?.[1].shift();
    if (!move) return refuse(400, 'The stand-in has no move left for this prompt');
    const results = (request.messages.at(-1)?.content ?? []).flatMap(({ content }) =>
      content ? [content.includes('\n(Page ') ? content : (JSON.parse(content) as unknown)] : [],
    );
    const answer = typeof move === 'function' ? await move(results) : move;
    if (answer.status)
      return answer.body ? json(answer.status, answer.body) : refuse(answer.status, `Scripted ${answer.status}`);
    if (answer.endless) return this.neverEnd(answer.endless, response);
    if (!converted) return this.stream(answer, request, response);
    await Promise.all((answer.blocks ?? []).filter((entry) => entry instanceof Promise));
    const blocks = (answer.blocks ?? []).flatMap((entry) =>
      entry instanceof Promise ? [] : asOffered(entry, request),
    );
    if (responses) return this.respond(outputOf(blocks, answer.stopReason, responses), answer, response);
    if (answer.breaksOff) return json(200, { error: { code: 502, message: 'Overloaded' } });
    json(200, {
      ...completionOf(blocks, answer.stopReason, this.reasonings),
      ...(completion && ollamaFields(completion)),
    });
  }

  private neverEnd(how: NonNullable<Answer['endless']>, response: ServerResponse): void {
    this.endlessAnswers++;
    response.once('close', () => this.endlessAnswers--);
    if (how === 'silence') return;
    // It ends only when the client hangs up.
    pipeline(filler(how), response.writeHead(200, { 'content-type': 'text/event-stream' })).catch(() => undefined);
  }

  private respond(output: Item[], { stopReason, breaksOff }: Answer, response: ServerResponse): void {
    this.outputs.push(output);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const [type, fields] of eventsOf(output, stopReason, breaksOff)) sendEvent(response, type, fields);
    response.end();
  }

  private async stream(answer: Answer, request: ModelRequest, response: ServerResponse): Promise<void> {
    const send = (type: string, fields?: object): boolean => sendEvent(response, type, fields);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    const usage = { input_tokens: 100, output_tokens: 1, cache_read_input_tokens: 60, cache_creation_input_tokens: 20 };
    const id = `msg_${randomUUID()}`;
    send('message_start', {
      message: { id, type: 'message', role: 'assistant', model: request.model, content: [], usage },
    });

    const content: Block[] = [];
    // A thought is signed at its end, which a cut-off may come before.
    const signature = answer.stopReason === 'max_tokens' && !answer.blocks ? '' : randomUUID();
    const thinking = { type: 'thinking', thinking: 'Let me see.', signature };
    for (const entry of [thinking, ...(answer.blocks ?? [])]) {
      if (entry instanceof Promise) {
        await entry;
        continue;
      }
      const block = entry.type === 'tool_use' ? { ...asOffered(entry, request), id: `toolu_${randomUUID()}` } : entry;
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
