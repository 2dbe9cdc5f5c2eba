// How Ollama treats a request that is too long for its context: it drops messages, and tells nobody.
import type { CompletionRequest } from './completions.ts';

/** The stand-in is Ollama for models of these ids. `/api/ps` does not list the last, as behind a proxy. */
export const OLLAMA_CONTEXTS: Record<string, number> = {
  'ollama-4k': 4_096,
  'ollama-8k': 8_192,
  'ollama-proxied': 2_048,
};

export const LOADED_MODELS = {
  models: ['ollama-4k', 'ollama-8k'].map((id) => ({ name: `${id}:latest`, context_length: OLLAMA_CONTEXTS[id] })),
};

/** It keeps the system prompt, the tools and the newest messages that fit. If even one is too many, it cuts to half. */
export function ollamaFields({ model, messages: [system, ...rest], tools }: CompletionRequest): object {
  const context = OLLAMA_CONTEXTS[model];
  if (!context) return {};
  const counts = rest.map((_, from) => Math.ceil(JSON.stringify([system, tools, rest.slice(from)]).length / 3.5));
  const kept = counts.find((count) => count <= context) ?? context / 2 + 2;
  return { system_fingerprint: 'fp_ollama', usage: { prompt_tokens: kept, completion_tokens: 20 } };
}
