import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { ErrorCode, isJSONRPCRequest, type JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js';
import { once } from 'node:events';
import { findGateway, problemOf, send, type Target } from './gateway-client.ts';

/**
 * Relays an MCP client on stdio to the gateway, message for message. A session that the gateway has ended is not
 * replaced behind the client's back: its tags would change meaning, and its taint would be lost.
 */
export async function bridgeMcp(target: Target & { toolsets?: string }): Promise<void> {
  const server = target.server ? `/${encodeURIComponent(target.server)}` : '';
  const path = `/mcp${server}${target.toolsets ? `?toolsets=${encodeURIComponent(target.toolsets)}` : ''}`;
  const headers: Record<string, string> = { accept: 'application/json, text/event-stream' };
  const stdio = new StdioServerTransport();
  const underWay = new Set<Promise<void>>();
  let opened: Promise<void> = Promise.resolve();

  const relay = async (message: JSONRPCMessage): Promise<void> => {
    try {
      const response = await send(findGateway(target), path, {
        method: 'POST',
        headers,
        body: JSON.stringify(message),
      });
      if (!response.ok) throw await problemOf(response);
      const sessionId = response.headers.get('mcp-session-id');
      if (sessionId) headers['mcp-session-id'] = sessionId;
      if (response.status !== 202) await stdio.send((await response.json()) as JSONRPCMessage);
    } catch (error) {
      const text = (error as Error).message;
      console.error(text);
      if (!isJSONRPCRequest(message)) return;
      await stdio.send({ jsonrpc: '2.0', id: message.id, error: { code: ErrorCode.InternalError, message: text } });
    }
  };

  stdio.onerror = (error) =>
    console.error(`Ignored a line that is not a JSON-RPC message: ${error.message.slice(0, 200)}`);
  stdio.onmessage = (message) => {
    // A script may pipe in all its lines at once, and those after `initialize` need its session.
    const relayed = opened.then(() => relay(message)).finally(() => underWay.delete(relayed));
    underWay.add(relayed);
    if ('method' in message && message.method === 'initialize') opened = relayed;
  };
  await stdio.start();
  await once(process.stdin, 'end');
  await Promise.all(underWay);
  if (!headers['mcp-session-id']) return;
  try {
    await send(findGateway(target), path, { method: 'DELETE', headers, signal: AbortSignal.timeout(2_000) });
  } catch {
    // The gateway is gone, and ends idle sessions by itself.
  }
}
