import {
  closeSession,
  describeSession,
  Failure,
  openSession,
  type Principal,
  type ToolOutcome,
} from '@lodewright/contracts';
import { Bus, toFailure, VERSION } from '@lodewright/service';
import { findTool, splitPicture, TOOLSETS } from '@lodewright/tools';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js';
import {
  CallToolRequestSchema,
  type CallToolResult,
  CancelledNotificationSchema,
  ErrorCode,
  isInitializeRequest,
  ListToolsRequestSchema,
  type RequestId,
} from '@modelcontextprotocol/sdk/types.js';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { z } from 'zod';
import { Access } from '../http/access.ts';
import { publicOrigin } from '../http/origin-check.ts';
import { disconnectSignal, ToolCalls } from '../http/tool-calls.ts';
import { relayProgress, wantsProgress } from './job-progress.ts';
import { protocolErrorOf } from './protocol-errors.ts';
import { INSTRUCTIONS, MCP_TOOLS } from './tool-list.ts';

export const MCP_PATH = /^\/mcp(?:\/([^/?]+))?\/?(?:\?(.*))?$/;

// A server is made for each request, and would otherwise build a validator each time.
const jsonSchemaValidator = new AjvJsonSchemaValidator();

/** HTTP 404 is what makes a client open a new session, and 503 what makes a proxy try another gateway. */
const HTTP_FAILURES = ['unknown_session', 'overloaded'];

interface Session {
  principal: Principal;
  sessionId: string;
}

function parseToolsets(query: string | undefined): string[] | null {
  const names = new URLSearchParams(query)
    .getAll('toolsets')
    .flatMap((list) => list.toLowerCase().split(/[\s,]+/))
    .filter(Boolean);
  const unknown = names.find((name) => !TOOLSETS.some((known) => known === name));
  if (unknown)
    throw new Failure(
      'invalid_input',
      `There is no toolset "${unknown.slice(0, 50)}". Choose from ${TOOLSETS.join(', ')}.`,
    );
  return names.length > 0 ? names : null;
}

/** The id of its context. Sessions that share one have more after a dot, which keeps their calls' ids apart. */
function sessionIdOf({ headers }: IncomingMessage): string {
  const id = headers['mcp-session-id']?.toString().split('.')[0];
  if (id === undefined)
    throw new Failure('invalid_input', 'Send initialize first, then its Mcp-Session-Id with every request.');
  if (z.uuid().safeParse(id).success) return id;
  throw new Failure('unknown_session', 'There is no such session. Start a new one with initialize.');
}

/** A cancellation may reach another replica than its call did, so both make the same id. A session's id is no secret. */
const callIdOf = ({ principal }: Session, { headers }: IncomingMessage, id?: RequestId): string =>
  `${principal.id} ${String(headers['mcp-session-id']).slice(0, 100)} ${String(id).slice(0, 100)}`;

/** Tells a client with no valid token where to ask for one. */
function offerOAuth(request: IncomingMessage, response: ServerResponse, server = ''): void {
  const origin = publicOrigin(request);
  if (!origin || !/^[\w-]*$/.test(server)) return;
  const metadata = `${origin}/.well-known/oauth-protected-resource/mcp${server && `/${server}`}`;
  response.setHeader('www-authenticate', `Bearer resource_metadata="${metadata}"`);
}

function toResult(tool: string, { result: whole, error }: ToolOutcome): CallToolResult {
  if (error?.code === 'not_found' && !findTool(tool))
    throw Object.assign(new Error(error.message), { code: ErrorCode.InvalidParams });
  if (error) return { isError: true, content: [{ type: 'text', text: `${error.code}: ${error.message}` }] };
  const { result, png } = splitPicture(whole);
  const images = png ? [{ type: 'image', data: png, mimeType: 'image/png' } as const] : [];
  return { content: [{ type: 'text', text: JSON.stringify(result) }, ...images], structuredContent: result };
}

/** MCP over Streamable HTTP. A session is a stored context and nothing in this process, so any replica serves it. */
@Injectable()
export class McpEndpoint {
  constructor(
    private readonly access: Access,
    private readonly bus: Bus,
    private readonly calls: ToolCalls,
  ) {}

  async handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [, named, query] = MCP_PATH.exec(request.url ?? '') ?? [];
    const bearer = await this.access.identify(request, response).catch((error: unknown) => {
      offerOAuth(request, response, named);
      throw error;
    });
    const serverId = this.access.server(bearer, named);
    // A hosted client may open a session for each call, so its tags and its taint stay with its token.
    const { principal, isGranted: lasting } = bearer;

    if (request.method === 'DELETE') {
      if (!lasting) await this.bus.request(closeSession, serverId, { principal, sessionId: sessionIdOf(request) });
      return void response.writeHead(204).end();
    }
    if (request.method !== 'POST') {
      response.setHeader('allow', 'POST, DELETE');
      throw new Failure('method_not_allowed', 'MCP messages are sent with POST. There is no standing stream.');
    }
    const body = await this.access.body(request);
    // MCP dropped batches in 2025-06-18, and one would make many calls for one request of the rate limit.
    if (Array.isArray(body))
      throw new Failure('invalid_input', 'Batches are not accepted. Send one message in each request.');
    const refusal = protocolErrorOf(body);
    if (refusal)
      return void response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(refusal));
    const isOpening = (body as { method?: unknown } | null)?.method === 'initialize' && isInitializeRequest(body);
    const { sessionId } = isOpening
      ? await this.bus.request(openSession, serverId, { principal, toolsets: parseToolsets(query), lasting })
      : { sessionId: sessionIdOf(request) };
    if (isOpening) response.setHeader('mcp-session-id', lasting ? `${sessionId}.${randomUUID()}` : sessionId);
    return this.answer(request, response, body, serverId, { principal, sessionId });
  }

  private async answer(
    request: IncomingMessage,
    response: ServerResponse,
    parsedBody: unknown,
    serverId: string,
    session: Session,
  ): Promise<void> {
    const streams = wantsProgress(parsedBody);
    // A stream has sent its status before the call ends, so it must be known beforehand that the session is open.
    if (streams) await this.bus.request(describeSession, serverId, session);
    let ended: Failure | undefined;
    const noteEnd = (error: unknown): Failure => {
      const failure = toFailure(error);
      if (HTTP_FAILURES.includes(failure.code)) ended = failure;
      return failure;
    };
    const server = new Server(
      { name: 'lodewright', version: VERSION },
      { capabilities: { tools: {} }, instructions: INSTRUCTIONS, jsonSchemaValidator },
    );
    server.setRequestHandler(ListToolsRequestSchema, async () => {
      const { tools } = await this.bus
        .request(describeSession, serverId, session)
        .catch((error) => Promise.reject(noteEnd(error)));
      return { tools: MCP_TOOLS.filter(({ name }) => tools.includes(name)) };
    });
    server.setNotificationHandler(CancelledNotificationSchema, ({ params }) =>
      this.bus.abandon(serverId, callIdOf(session, request, params.requestId)),
    );
    server.setRequestHandler(CallToolRequestSchema, ({ params }, { sendNotification, requestId }) => {
      const abandoning = { signal: disconnectSignal(response), id: callIdOf(session, request, requestId) };
      const stop = streams ? relayProgress(this.bus, serverId, session.sessionId, params, sendNotification) : undefined;
      return this.calls
        .send(serverId, { ...session, tool: params.name, input: params.arguments }, abandoning)
        .then(
          (outcome) => toResult(params.name, outcome),
          (error) => toResult(params.name, { error: noteEnd(error) }),
        )
        .finally(stop);
    });

    const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: !streams });
    await server.connect(transport);
    const headers = request.headers as Record<string, string>;
    const reply = await transport.handleRequest(new Request('http://gateway/mcp', { method: 'POST', headers }), {
      parsedBody,
    });
    if (streams && reply.ok && reply.body) {
      response.writeHead(200, { 'content-type': 'text/event-stream', 'x-accel-buffering': 'no' }).flushHeaders();
      for await (const chunk of reply.body) response.write(chunk);
      await server.close();
      return void response.end();
    }
    const text = await reply.text();
    await server.close();
    if (ended) throw ended;
    response.statusCode = reply.status;
    if (text) response.setHeader('content-type', 'application/json');
    response.end(text);
  }
}
