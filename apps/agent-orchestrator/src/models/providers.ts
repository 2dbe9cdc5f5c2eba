import type { ModelSettings } from '@lodewright/config';
import type { Provider } from './conversation.ts';

/** Each is loaded on first use, since an installation that only serves MCP needs none. */
export const PROVIDERS: Record<ModelSettings['provider'], () => Promise<Provider>> = {
  anthropic: async () => (await import('./anthropic.ts')).anthropic,
  openai: async () => (await import('./openai.ts')).openai,
};
