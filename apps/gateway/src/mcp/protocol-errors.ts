import {
  CallToolRequestSchema,
  ErrorCode,
  InitializeRequestSchema,
  type JSONRPCErrorResponse,
  type JSONRPCRequest,
  ListToolsRequestSchema,
  PingRequestSchema,
} from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';

const METHODS = new Map<string, z.ZodType>(
  [InitializeRequestSchema, PingRequestSchema, ListToolsRequestSchema, CallToolRequestSchema].map((schema) => [
    schema.shape.method.value,
    schema,
  ]),
);

/**
 * The answer to a request that no handler can take. The SDK calls bad parameters an internal error, and sees no request
 * without a session, which is how a client of a newer revision opens.
 */
export function protocolErrorOf(body: unknown): JSONRPCErrorResponse | undefined {
  const { id, method } = (body ?? {}) as Partial<JSONRPCRequest>;
  if (typeof method !== 'string' || !['string', 'number'].includes(typeof id)) return undefined;
  const parsed = METHODS.get(method)?.safeParse(body);
  if (parsed?.success) return undefined;
  const error = parsed
    ? { code: ErrorCode.InvalidParams, message: z.prettifyError(parsed.error).slice(0, 500) }
    : { code: ErrorCode.MethodNotFound, message: `No such method. There are ${[...METHODS.keys()].join(', ')}.` };
  return { jsonrpc: '2.0', id, error };
}
