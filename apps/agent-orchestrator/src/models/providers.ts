import type { ModelSettings } from '@lodewright/config';
import { Failure } from '@lodewright/contracts';
import type { Brief, Conversation } from './conversation.ts';

export async function startConversation(settings: ModelSettings, brief: Brief): Promise<Conversation> {
  const variable = settings['api-key-env'];
  const apiKey = process.env[variable]?.trim();
  if (!apiKey) {
    throw new Failure('no_model_key', `No model key is set. Set the variable ${variable}, then restart Lodewright.`);
  }
  // Loaded on first use, since an installation that only serves MCP never needs it.
  const { AnthropicConversation } = await import('./anthropic.ts');
  return new AnthropicConversation(settings, apiKey, brief);
}
