import type { Stack } from '@lodewright/e2e/stack';
import { Agent, request } from 'node:http';

export interface Tally {
  /** Of the calls that succeeded, in milliseconds. */
  times: number[];
  /** Turned away with 429 or 503. */
  shed: number;
  /** What each other failure said. */
  failed: string[];
  seconds: number;
}

/** MCP's wire format over bare kept-alive connections. The SDK's client costs more than the server that is measured. */
export class Callers {
  private readonly agent = new Agent({ keepAlive: true, maxFreeSockets: Infinity });

  constructor(
    private readonly url: string,
    private readonly token: string,
    private readonly sessions: string[],
  ) {}

  /** Each has a session of its own, opened by the real client. */
  static async open(stack: Stack, count: number): Promise<Callers> {
    const sessions: string[] = [];
    while (sessions.length < count) sessions.push((await stack.mcp()).transport?.sessionId ?? '');
    return new Callers(`${stack.connection.url}/mcp`, stack.connection.token, sessions);
  }

  /** Each of `clients` makes one call after another, for a time. */
  async run(name: string, input: object, clients: number, seconds: number): Promise<Tally> {
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: input } });
    const tally: Tally = { times: [], shed: 0, failed: [], seconds };
    const end = performance.now() + seconds * 1000;
    const loop = async (_: unknown, index: number): Promise<void> => {
      while (performance.now() < end) {
        const start = performance.now();
        const { status, text } = await this.post(this.sessions[index % this.sessions.length] ?? '', body);
        if (status === 200 && text.includes('structuredContent')) tally.times.push(performance.now() - start);
        else if (status !== 429 && status !== 503) tally.failed.push(`${status} ${text.slice(0, 200)}`);
        else await new Promise((resolve) => setTimeout(resolve, 1_000, tally.shed++));
      }
    };
    await Promise.all(Array.from({ length: clients }, loop));
    return tally;
  }

  close(): void {
    this.agent.destroy();
  }

  private post(session: string, body: string): Promise<{ status: number; text: string }> {
    const headers = {
      authorization: `Bearer ${this.token}`,
      'mcp-session-id': session,
      accept: 'application/json, text/event-stream',
      'content-type': 'application/json',
    };
    return new Promise((resolve) => {
      request(this.url, { method: 'POST', headers, agent: this.agent }, (response) => {
        let text = '';
        response
          .on('data', (part) => (text += part))
          .on('end', () => resolve({ status: response.statusCode ?? 0, text }));
      })
        .on('error', (error) => resolve({ status: 0, text: error.message }))
        .end(body);
    });
  }
}
