import { inBackground, VERSION } from '@lodewright/service';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { CallToolRequestSchema, ListToolsRequestSchema, type Tool } from '@modelcontextprotocol/sdk/types.js';
import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { ToolAnswer, ToolRequest } from '../../models/conversation.ts';
import type { ModelTool } from '../../models/model-tool.ts';

const MAX_BODY_BYTES = 2_000_000;

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

export interface RunServer {
  url: string;
  secret: string;
  close(): void;
}

/** One run's own MCP server, on a free loopback port. `call` is bound to that run's context. */
export async function startRunServer(
  definitions: readonly ModelTool[],
  call: (request: ToolRequest) => Promise<ToolAnswer>,
): Promise<RunServer> {
  const secret = randomBytes(32).toString('base64url');
  const tools = definitions.map((tool) => ({
    name: tool.name,
    description: tool.description,
    inputSchema: tool.parameters as Tool['inputSchema'],
  }));

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const refuse = (status: number): void => void response.writeHead(status, { connection: 'close' }).end();
    if (!timingSafeEqual(digest(request.headers.authorization ?? ''), digest(`Bearer ${secret}`))) return refuse(401);
    if (request.method !== 'POST') return refuse(405);
    if (Number(request.headers['content-length']) > MAX_BODY_BYTES) return refuse(413);
    const server = new Server({ name: 'lodewright', version: VERSION }, { capabilities: { tools: {} } });
    server.setRequestHandler(ListToolsRequestSchema, () => ({ tools }));
    server.setRequestHandler(CallToolRequestSchema, async ({ params }, { requestId }) => {
      const { content, isError, png } = await call({
        id: String(requestId),
        name: params.name,
        input: params.arguments ?? {},
      });
      const images = png ? [{ type: 'image', data: png, mimeType: 'image/png' }] : [];
      return { content: [{ type: 'text', text: content }, ...images], isError };
    });
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined, enableJsonResponse: true });
    response.on('close', () => void server.close());
    await server.connect(transport);
    await transport.handleRequest(request, response);
  }

  const http = createServer((request, response) => inBackground("serve a run's MCP request", serve(request, response)));
  await once(http.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(http.address() as AddressInfo).port}/mcp`,
    secret,
    close: () => http.close().closeAllConnections(),
  };
}
