import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import {
  CancelledNotificationSchema,
  ErrorCode,
  isJSONRPCRequest,
  type JSONRPCMessage,
} from '@modelcontextprotocol/sdk/types.js';
import { once } from 'node:events';
import { findGateway, problemOf, send, type Target } from './gateway-client.ts';

/**
 * Relays an MCP client on stdio to the gateway, message for message. A session that the gateway has ended is not
 * replaced behind the client's back: its tags would change meaning, and its taint would be lost.
 */
export async function bridgeMcp(target: Target & { toolsets?: string }): Promise<void> {
  const server = target.server ? `/${encodeURIComponent(target.server)}` : '';
  const path = `/mcp${server}${target.toolsets ? `?toolsets=${encodeURIComponent(target.toolsets)}` : ''}`;
  const stdio = new StdioServerTransport();
  const underWay = new Map<JSONRPCMessage, Promise<void>>();
  const cancelled = new WeakSet<JSONRPCMessage>();
  let opened: Promise<void> = Promise.resolve();
  let sessionId: string | undefined;

  /** One for each message, since the gateway's port can change, and a transport does not say whose stream broke. */
  const connect = async (timeoutMs = 58_000): Promise<StreamableHTTPClientTransport> => {
    const gateway = findGateway(target);
    const fetch = async (_url: string | URL, { method, headers, body }: RequestInit = {}): Promise<Response> => {
      // The gateway has no standing stream.
      if (method === 'GET') return new Response(null, { status: 405 });
      const signal = AbortSignal.timeout(timeoutMs);
      const response = await send(gateway, path, {
        method,
        body,
        signal,
        headers: Object.fromEntries(new Headers(headers)),
      });
      if (!response.ok) throw await problemOf(response);
      return response;
    };
    const http = new StreamableHTTPClientTransport(new URL(gateway.url + path), { sessionId, fetch });
    await http.start();
    return http;
  };

  const relay = async (message: JSONRPCMessage): Promise<void> => {
    // To a client, anything more about a call that it has cancelled is an error.
    const pass = async (reply: JSONRPCMessage): Promise<void> =>
      cancelled.has(message) ? undefined : stdio.send(reply);
    try {
      const http = await connect();
      const answered = new Promise<void>((resolve, reject) => {
        http.onerror = reject;
        http.onmessage = (reply) => void pass(reply).then(() => 'id' in reply && resolve());
        if (!isJSONRPCRequest(message)) resolve();
      });
      await Promise.all([http.send(message), answered]);
      sessionId = http.sessionId ?? sessionId;
    } catch (error) {
      const text = (error as Error).message;
      console.error(text);
      if (!isJSONRPCRequest(message)) return;
      await pass({ jsonrpc: '2.0', id: message.id, error: { code: ErrorCode.InternalError, message: text } });
    }
  };

  stdio.onerror = (error) =>
    console.error(`Ignored a line that is not a JSON-RPC message: ${error.message.slice(0, 200)}`);
  stdio.onmessage = (message) => {
    const givenUp = CancelledNotificationSchema.safeParse(message).data?.params.requestId;
    for (const call of underWay.keys()) if (isJSONRPCRequest(call) && call.id === givenUp) cancelled.add(call);
    // A script may pipe in all its lines at once, and those after `initialize` need its session.
    const relayed = opened.then(() => relay(message)).finally(() => underWay.delete(message));
    underWay.set(message, relayed);
    if ('method' in message && message.method === 'initialize') opened = relayed;
  };
  await stdio.start();
  // A script waits for its answers. A client that quits does not, and sends a signal.
  const isSignalled = await Promise.race([
    once(process.stdin, 'end')
      .then(() => Promise.all(underWay.values()))
      .then(() => false),
    ...['SIGINT', 'SIGTERM'].map((signal) => once(process, signal).then(() => true)),
  ]);
  try {
    await (await connect(2_000)).terminateSession();
  } catch {
    // The gateway is gone, and ends idle sessions by itself.
  }
  if (isSignalled) process.exit();
}
