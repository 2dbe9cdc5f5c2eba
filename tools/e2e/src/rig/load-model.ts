import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

interface Script {
  name: string;
  input: object;
  /** How many turns call the tool. */
  turns: number;
  /** How many calls each of those makes. */
  each: number;
}

/** A prompt that carries its own script, so that the model keeps nothing. */
export const scripted = (name: string, input: object, turns = 1, each = 1): string =>
  `script:${Buffer.from(JSON.stringify({ name, input, turns, each })).toString('hex')}`;

function eventsFor(messages: unknown[]): [string, object][] {
  const hex = /script:(\w+)/.exec(JSON.stringify(messages[0]))?.[1] ?? '';
  const { name, input, turns, each } = JSON.parse(Buffer.from(hex, 'hex').toString()) as Script;
  const isOver = messages.length > 2 * turns;
  const blocks = isOver
    ? [
        [
          { type: 'text', text: '' },
          { type: 'text_delta', text: 'Done.' },
        ],
      ]
    : Array.from({ length: each }, (_, call) => [
        { type: 'tool_use', id: `toolu_${randomUUID()}`, name, input: {} },
        // A run that repeats a call is stopped, so NUMBER makes each one differ.
        {
          type: 'input_json_delta',
          partial_json: JSON.stringify(input).replaceAll('NUMBER', String(messages.length * each + call)),
        },
      ]);
  const usage = { input_tokens: 1, output_tokens: 1 };
  return [
    ['message_start', { message: { id: 'msg', type: 'message', role: 'assistant', content: [], usage } }],
    ...blocks.flatMap(([start, delta], index): [string, object][] => [
      ['content_block_start', { index, content_block: start }],
      ['content_block_delta', { index, delta }],
      ['content_block_stop', { index }],
    ]),
    ['message_delta', { delta: { stop_reason: isOver ? 'end_turn' : 'tool_use' }, usage }],
    ['message_stop', {}],
  ];
}

/** A stand-in for thousands of runs. Unlike `StandInModel`, it checks nothing and remembers nothing. */
export async function startLoadModel(): Promise<{ url: string; server: Server }> {
  const server = createServer((request, response) => {
    json(request).then(
      (body) => {
        const events = eventsFor((body as { messages: unknown[] }).messages);
        response.writeHead(200, { 'content-type': 'text/event-stream' });
        response.end(
          events.map(([type, fields]) => `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`).join(''),
        );
      },
      () => response.destroy(),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${(server.unref().address() as AddressInfo).port}`, server };
}
