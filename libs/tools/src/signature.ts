import { z } from 'zod';
import { jsonSchemasOf } from './catalogue.ts';
import type { ToolDefinition } from './definition.ts';

type Schema = z.core.JSONSchema.BaseSchema;

function fieldsOf({ properties = {}, required = [], additionalProperties }: Schema): string {
  const fields = Object.entries(properties).map(
    ([name, field]) => `${name}${required.includes(name) ? '' : '?'}: ${typeOf(field)}`,
  );
  if (typeof additionalProperties === 'object') fields.push(`[key: string]: ${typeOf(additionalProperties)}`);
  return fields.length > 0 ? `{ ${fields.join('; ')} }` : 'Record<string, never>';
}

function typeOf(given: unknown): string {
  const schema = given as Schema;
  const literals = schema.enum ?? ('const' in schema ? [schema.const] : null);
  if (literals) return literals.map((literal) => JSON.stringify(literal)).join(' | ');
  const options =
    schema.anyOf ??
    schema.oneOf ??
    (Array.isArray(schema.type) ? schema.type.map((type) => ({ ...schema, type })) : null);
  if (options) return options.map(typeOf).join(' | ');
  if (schema.type === 'object') return fieldsOf(schema);
  if (schema.type === 'array') return `Array<${typeOf(schema.items ?? {})}>`;
  return schema.type === 'integer' ? 'number' : String(schema.type ?? 'unknown');
}

/** A schema as a TypeScript type. */
export const typeScriptOf = (schema: z.ZodType): string => typeOf(z.toJSONSchema(schema, { io: 'input' }));

/** A tool as a TypeScript method: `get_player(input: { player: string }): Promise<{ ... }>`. */
export function signatureOf(tool: ToolDefinition): string {
  const { input, output } = jsonSchemasOf(tool);
  return `${tool.name}(input${input.required?.length ? '' : '?'}: ${typeOf(input)}): Promise<${typeOf(output)}>`;
}
