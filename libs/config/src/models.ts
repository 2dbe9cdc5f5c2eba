import { z } from 'zod';
import { text } from './fields.ts';

export type ModelRole = 'agent' | 'game-brain' | 'chat-brain';

/** One role's model, with all that it takes over from the agent's filled in. */
export interface ModelSettings {
  role: ModelRole;
  provider: keyof typeof PROVIDER_DEFAULTS;
  model: string;
  'base-url': string | null;
  'api-key-env': string;
  /** False for an OpenAI-compatible address with no variable named: a local server takes no key. */
  needsKey: boolean;
  temperature: number | null;
  effort: (typeof EFFORTS)[number] | null;
  'extra-body': Record<string, unknown>;
}

const EFFORTS = ['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'] as const;
const CLAUDE = { usual: 'claude-sonnet-5-6', quick: 'claude-haiku-5-5' };

interface ProviderDefaults {
  keyVariable: string;
  /** `quick` is the chat brain's, at the provider's own address. */
  models?: { usual: string; quick: string };
  /** Local servers speak its format, and take no key. */
  hasLocalServers?: boolean;
}

const PROVIDER_DEFAULTS = {
  anthropic: { keyVariable: 'ANTHROPIC_API_KEY', models: CLAUDE },
  openai: { keyVariable: 'OPENAI_API_KEY', hasLocalServers: true },
  'openai-responses': { keyVariable: 'OPENAI_API_KEY', hasLocalServers: true },
} satisfies Record<string, ProviderDefaults>;

function objectIn(json: string): Record<string, unknown> | undefined {
  try {
    return z.record(z.string(), z.unknown()).parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}

const provider = z.enum(Object.keys(PROVIDER_DEFAULTS) as ModelSettings['provider'][]);
const address = z.url({ protocol: /^https?$/, error: 'expected an address that starts with http:// or https://' });
const variable = z
  .string()
  .regex(/^[A-Za-z_]\w{0,63}$/, "expected a variable's name, such as ANTHROPIC_API_KEY, and not the key itself");
const temperature = z.number().min(0).max(2);
const TEMPERATURE = 'Never sent with `anthropic`, and left out once the API refuses it.';
const extraBody = text()
  .refine(objectIn, `expected a JSON object in quotes, such as '{"seed": 7}'`)
  .optional()
  .describe('A JSON object in quotes whose fields are added to each request, except with `anthropic`.');

const agent = z.strictObject({
  provider: provider
    .default('anthropic')
    .describe(
      "The API's wire format. `openai` is OpenAI or any endpoint with Chat Completions, and `openai-responses` any with the Responses API.",
    ),
  model: text().optional().describe(`The model's id. With \`anthropic\`, by default \`${CLAUDE.usual}\`.`),
  'base-url': address.nullable().default(null).describe("The API's address, if not the provider's own."),
  'api-key-env': variable
    .optional()
    .describe('The environment variable that holds the key. By default `ANTHROPIC_API_KEY` or `OPENAI_API_KEY`.'),
  effort: z.enum(EFFORTS).optional().describe("How much the model thinks. By default the provider's choice."),
  temperature: temperature.optional().describe(TEMPERATURE),
  'extra-body': extraBody,
});

const brain = z.strictObject({
  provider: provider.optional().describe("By default the agent's."),
  model: text().optional().describe("By default the agent's."),
  'base-url': address.nullable().optional().describe("By default the agent's, if the provider is the same."),
  'api-key-env': variable.optional().describe("By default the agent's, if the address is the same."),
  effort: z.enum(EFFORTS).optional().describe("By default the agent's, if the address and the model are the same."),
  'extra-body': extraBody,
});

const written = z.strictObject({
  agent: agent.prefault({}),
  'game-brain': brain.extend({ temperature: temperature.default(0.1).describe(TEMPERATURE) }).prefault({}),
  'chat-brain': brain
    .extend({
      model: text().optional().describe(`By default \`${CLAUDE.quick}\` at Anthropic's own address, else the agent's.`),
      temperature: temperature.default(0.8).describe(TEMPERATURE),
    })
    .prefault({}),
});

function resolve(all: z.output<typeof written>, role: ModelRole): ModelSettings {
  const own = all[role];
  const provider = own.provider ?? all.agent.provider;
  const sameProvider = provider === all.agent.provider;
  const url = own['base-url'] ?? (sameProvider ? all.agent['base-url'] : null);
  // The agent's key goes to the agent's address and to no other.
  const inherited = sameProvider && url === all.agent['base-url'] ? all.agent : undefined;
  const named = own['api-key-env'] ?? inherited?.['api-key-env'];
  const defaults: ProviderDefaults = PROVIDER_DEFAULTS[provider];
  const quick = role === 'chat-brain' && url === null ? defaults.models?.quick : undefined;
  const modelOf = (named: string | undefined): string => named ?? defaults.models?.usual ?? '';
  const model = modelOf(own.model ?? quick ?? (sameProvider ? all.agent.model : undefined));
  return {
    role,
    provider,
    model,
    'base-url': url,
    'api-key-env': named ?? defaults.keyVariable,
    needsKey: !defaults.hasLocalServers || url === null || named !== undefined,
    temperature: own.temperature ?? null,
    // Models differ in the levels that they take.
    effort: own.effort ?? (model === modelOf(inherited?.model) ? inherited?.effort : undefined) ?? null,
    'extra-body': objectIn(own['extra-body'] ?? inherited?.['extra-body'] ?? '{}') ?? {},
  };
}

export const models = written
  .transform((all, context): Record<ModelRole, ModelSettings> => {
    const roles = {
      agent: resolve(all, 'agent'),
      'game-brain': resolve(all, 'game-brain'),
      'chat-brain': resolve(all, 'chat-brain'),
    };
    const unnamed = Object.values(roles).find(({ model }) => model === '');
    if (unnamed) {
      const message = `the provider ${unnamed.provider} has no default model, so set "model" beside it`;
      context.issues.push({ code: 'custom', message, input: all, path: [unnamed.role, 'provider'] });
    }
    for (const { role, provider, effort } of Object.values(roles)) {
      if (provider !== 'anthropic' || !all[role].effort || (effort !== 'none' && effort !== 'minimal')) continue;
      const message = `the provider anthropic has no effort ${effort}, and its least is low`;
      context.issues.push({ code: 'custom', message, input: all, path: [role, 'effort'] });
    }
    return roles;
  })
  .prefault({});
