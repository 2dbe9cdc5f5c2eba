import type { ModelSettings } from '@lodewright/config';
import { Failure } from '@lodewright/contracts';
import type { ConversationOptions, Conversation } from './conversation.ts';
import { OpenAiConversation } from './openai.ts';

const keyOf = (settings: ModelSettings): string => process.env[settings['api-key-env']]?.trim() ?? '';

export const hasKey = (settings: ModelSettings): boolean => !settings.needsKey || keyOf(settings) !== '';

export async function startConversation(settings: ModelSettings, options: ConversationOptions): Promise<Conversation> {
  if (!hasKey(settings)) {
    const variable = settings['api-key-env'];
    throw new Failure('no_model_key', `No model key is set. Set the variable ${variable}, then restart Lodewright.`);
  }
  if (settings.provider === 'openai') return new OpenAiConversation(settings, keyOf(settings), options);
  // Loaded on first use, since an installation that only serves MCP never needs it.
  const { AnthropicConversation } = await import('./anthropic.ts');
  return new AnthropicConversation(settings, keyOf(settings), options);
}
