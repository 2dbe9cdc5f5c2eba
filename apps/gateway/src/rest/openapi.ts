import { VERSION } from '@lodewright/service';
import { TOOLS, toolsFor } from '@lodewright/tools';
import { z } from 'zod';
import type { DeclaredEndpoint } from '../http/endpoint.ts';
import { problemSchema } from '../http/problems.ts';

export function jsonSchema(schema: z.ZodType): z.core.JSONSchema.BaseSchema {
  const converted = z.toJSONSchema(schema, { io: 'input' });
  delete converted.$schema;
  return converted;
}

/** The endpoints, and after the one that calls a tool by name, a copy for each tool with that tool's own schemas. */
export function withEachTool(endpoints: DeclaredEndpoint[]): DeclaredEndpoint[] {
  const general = endpoints.find(({ path }) => path.endsWith('/tools/{name}'));
  if (!general) return endpoints;
  const each = TOOLS.map((tool): DeclaredEndpoint => ({
    ...general,
    path: general.path.replace('{name}', tool.name),
    operationId: tool.name,
    summary: tool.description,
    role: (['viewer', 'operator'] as const).find((role) => toolsFor({ role }, null).includes(tool)) ?? 'admin',
    body: tool.input,
    returns: z.object({ result: tool.output, texts: z.record(z.string(), z.string()).optional() }),
  }));
  return [...endpoints, ...each];
}

function operation({
  operationId,
  summary,
  role,
  path,
  query,
  body,
  upload,
  status = 200,
  returns,
}: DeclaredEndpoint): object {
  const inPath = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({
    name,
    in: 'path',
    required: true,
    schema: { type: 'string' },
  }));
  const inQuery = Object.entries(query ? (jsonSchema(query).properties ?? {}) : {}).map(([name, schema]) => ({
    name,
    in: 'query',
    schema,
  }));
  const content =
    typeof returns === 'string' ? { [returns]: {} } : { 'application/json': { schema: jsonSchema(returns) } };
  return {
    operationId,
    summary,
    ...(role === 'anyone' ? { security: [] } : { description: `Needs the role ${role}, or a higher one.` }),
    parameters: [...inPath, ...inQuery],
    ...(body ? { requestBody: { content: { 'application/json': { schema: jsonSchema(body) } } } } : {}),
    ...(upload ? { requestBody: { content: { [upload]: {} } } } : {}),
    responses: { [status]: { description: 'Success', content }, default: { $ref: '#/components/responses/Problem' } },
  };
}

export function openApiDocument(endpoints: DeclaredEndpoint[]): object {
  const paths: Record<string, object> = {};
  for (const endpoint of withEachTool(endpoints)) {
    paths[endpoint.path] = { ...paths[endpoint.path], [endpoint.method.toLowerCase()]: operation(endpoint) };
  }
  const problem = { 'application/problem+json': { schema: jsonSchema(problemSchema) } };
  return {
    openapi: '3.1.0',
    info: { title: 'Lodewright', version: VERSION, license: { name: 'MIT', identifier: 'MIT' } },
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      responses: { Problem: { description: 'An RFC 9457 problem', content: problem } },
    },
  };
}
