import type { ModelSettings } from '@lodewright/config';
import type { Conversation, ConversationOptions } from './conversation.ts';
import { usesResponses } from './openai-style.ts';

type Provider = new (settings: ModelSettings, apiKey: string, options: ConversationOptions) => Conversation;

const responses = async (): Promise<Provider> => (await import('./responses.ts')).ResponsesConversation;

/** Each is loaded on first use, since an installation that only serves MCP needs none. */
const PROVIDERS: Record<ModelSettings['provider'], (settings: ModelSettings) => Promise<Provider>> = {
  anthropic: async () => (await import('./anthropic.ts')).AnthropicConversation,
  openai: async (settings) =>
    usesResponses(settings) ? responses() : (await import('./chat-completions.ts')).ChatCompletionsConversation,
  'openai-responses': responses,
};

export async function startConversation(
  settings: ModelSettings,
  apiKey: string,
  options: ConversationOptions,
): Promise<Conversation> {
  return new (await PROVIDERS[settings.provider](settings))(settings, apiKey, options);
}
