import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { setMaxListeners } from 'node:events';
import { scripted } from '../load-model.ts';
import type { Cluster } from './cluster.ts';

const EVERY_MS = 100;
/** MCP clients give up near here. */
const HANG_MS = 60_000;
const KINDS = ['give', 'read', 'remember', 'give', 'run', 'vote'] as const;

export interface Call {
  /** Also the name of the item that it gives, or the title of the memory that it stores. */
  id: string;
  kind: (typeof KINDS)[number];
  startedAt: number;
  endedAt?: number;
  error?: string;
  runId?: string;
}

const giving = (id: string): object => ({ command: `give Steve paper[custom_name='"${id}"']` });

/** Ten calls a second, each started on time however the others fare. All that use MCP share one session. */
export class Load {
  readonly calls: Call[] = [];
  private readonly timer = setInterval(() => void this.call(), EVERY_MS);

  private constructor(
    private readonly cluster: Cluster,
    private readonly session: Client,
  ) {}

  static async start(cluster: Cluster): Promise<Load> {
    // The SDK's client adds an abort listener for each request.
    setMaxListeners(0);
    const session = new Client({ name: 'lodewright-faults', version: '1' });
    const url = new URL(`${cluster.stack.connection.url}/mcp`);
    await session.connect(new StreamableHTTPClientTransport(url, { fetch: cluster.fetch }));
    return new Load(cluster, session);
  }

  get hung(): Call[] {
    return this.calls.filter(({ startedAt, endedAt = performance.now() }) => endedAt - startedAt >= HANG_MS);
  }

  stop(): void {
    clearInterval(this.timer);
  }

  private async call(): Promise<void> {
    const kind = KINDS[this.calls.length % KINDS.length] ?? 'read';
    const call: Call = { id: `call-${this.calls.length}`, kind, startedAt: performance.now() };
    this.calls.push(call);
    await this.send(call).catch((error: unknown) => (call.error = String(error)));
    call.endedAt = performance.now();
  }

  private async send(call: Call): Promise<void> {
    const { id, kind } = call;
    if (kind === 'vote') await this.rest('/v1/servers/default/vote');
    else if (kind === 'read') await this.tool('list_players', {});
    else if (kind === 'remember') await this.tool('remember', { title: id });
    else if (kind === 'give') await this.tool('run_console_command', giving(id));
    else
      call.runId = (
        await this.rest('/v1/servers/default/runs', { prompt: scripted('run_console_command', giving(id)) })
      ).id;
  }

  private async tool(name: string, input: object): Promise<void> {
    const result = await this.session.callTool({ name, arguments: { ...input } }, undefined, { timeout: HANG_MS });
    const { status = 'succeeded' } = (result.structuredContent ?? {}) as { status?: string };
    if (result.isError || status !== 'succeeded') throw new Error(JSON.stringify(result.content));
  }

  private async rest(path: string, body?: object): Promise<{ id?: string }> {
    const response = await this.cluster.fetch(path, {
      method: body ? 'POST' : 'GET',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(HANG_MS),
    });
    if (!response.ok) throw new Error(await response.text());
    return (await response.json()) as { id?: string };
  }
}
