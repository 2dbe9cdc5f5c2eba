import { JSONRPCRequestSchema, SUPPORTED_PROTOCOL_VERSIONS } from '@modelcontextprotocol/sdk/types.js';
import type { IncomingHttpHeaders } from 'node:http';
import { z } from 'zod';

const plainCallSchema = z.strictObject({
  jsonrpc: z.literal('2.0'),
  id: JSONRPCRequestSchema.shape.id,
  method: z.literal('tools/call'),
  params: z.strictObject({ name: z.string(), arguments: z.record(z.string(), z.unknown()).optional() }),
});

/**
 * A well-formed tool call that asks for no progress. It is answered without the SDK, whose server and transport for
 * each request cost as much as the rest of the call. Anything else is left to the SDK, errors included.
 */
export function plainCall(headers: IncomingHttpHeaders, body: unknown): z.output<typeof plainCallSchema> | undefined {
  const { accept = '', 'content-type': type = '', 'mcp-protocol-version': version } = headers;
  const isAcceptable = accept.includes('application/json') && accept.includes('text/event-stream');
  const isKnown = version === undefined || SUPPORTED_PROTOCOL_VERSIONS.some((known) => known === version);
  return isAcceptable && isKnown && type.startsWith('application/json')
    ? plainCallSchema.safeParse(body).data
    : undefined;
}
