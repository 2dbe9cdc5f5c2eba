import { z } from 'zod';
import { text } from './fields.ts';

const model = z.strictObject({
  provider: z.enum(['anthropic']).default('anthropic').describe("The API's wire format."),
  model: text().default('claude-sonnet-5-6').describe("The model's id."),
  'base-url': z
    .url({ protocol: /^https?$/, error: 'expected an address that starts with http:// or https://' })
    .nullable()
    .default(null)
    .describe("Another address for the API, such as a proxy's."),
  'api-key-env': z
    .string()
    .regex(/^[A-Za-z_]\w{0,63}$/, "expected a variable's name, such as ANTHROPIC_API_KEY, and not the key itself")
    .default('ANTHROPIC_API_KEY')
    .describe('The environment variable that holds the key.'),
});

export const models = z.strictObject({ agent: model.prefault({}) }).prefault({});

export type ModelSettings = z.output<typeof model>;
