import { jsonSchemasOf, type ObjectSchema, type ToolDefinition } from '@lodewright/tools';
import type { z } from 'zod';

type Schema = z.core.JSONSchema.BaseSchema;

/** A model would pass a bound as low as this unawares. Larger ones also break llama.cpp's grammars. */
const TELLING_MAXIMUM = 1_000;

/** A tool as a model is shown it. */
export interface ModelTool {
  name: string;
  description: string;
  parameters: ObjectSchema;
}

/**
 * What a model needs to write a call. The door validates, and says what is wrong. So lengths, patterns and the like
 * would only cost tokens, and llama.cpp and Gemini refuse some of them.
 */
function slim(schema: Schema): Schema {
  const { type, description, properties, required, items, additionalProperties: others, minimum, maximum } = schema;
  const values = typeof others === 'object' && Object.keys(others).length > 0 ? slim(others) : others && true;
  const isTelling = maximum !== undefined && maximum <= TELLING_MAXIMUM && (minimum ?? 0) >= 0;
  const kept = {
    type,
    description,
    enum: 'const' in schema ? [schema.const] : schema.enum,
    anyOf: (schema.anyOf ?? schema.oneOf)?.map(slim),
    items: items && slim(items as Schema),
    properties:
      properties &&
      Object.fromEntries(Object.entries(properties).map(([name, field]) => [name, slim(field as Schema)])),
    required,
    additionalProperties: values || undefined,
    maximum: isTelling ? maximum : undefined,
    default: typeof schema.default === 'object' ? undefined : schema.default || undefined,
  };
  return Object.fromEntries(Object.entries(kept).filter(([, value]) => value !== undefined));
}

/** `leftOut` names optional arguments that are of no use in this run. */
export function asModelTool(tool: ToolDefinition, leftOut: readonly string[] = []): ModelTool {
  const { input } = jsonSchemasOf(tool);
  const isShown = ([name]: [string, unknown]): boolean => !leftOut.includes(name) || !!input.required?.includes(name);
  const properties = Object.fromEntries(Object.entries(input.properties ?? {}).filter(isShown));
  return { name: tool.name, description: tool.description, parameters: slim({ ...input, properties }) as ObjectSchema };
}
