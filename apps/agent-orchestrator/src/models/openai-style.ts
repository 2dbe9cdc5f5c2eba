// What OpenAI's two wire formats share.
import type { ModelSettings } from '@lodewright/config';
import type { ToolAnswer } from './conversation.ts';

const DEFAULT_URL = 'https://api.openai.com/v1';
const BYTES_A_TOKEN = 4;

export const NOT_FOUND_HINT = ', and that base-url is complete: most end in /v1';

/** The address that a route is added to. A bare host gets /v1, which most servers need and the others accept. */
export function baseUrlOf(settings: ModelSettings): URL {
  const url = new URL(settings['base-url'] ?? DEFAULT_URL);
  url.pathname = url.pathname.replace(/(\/chat\/completions|\/responses)?\/?$/, '') || '/v1';
  return url;
}

/** OpenAI's current models take tools only there. An address that names its route is taken at its word. */
export function usesResponses(settings: Pick<ModelSettings, 'base-url'>): boolean {
  const { hostname, pathname } = new URL(settings['base-url'] ?? DEFAULT_URL);
  if (/\/chat\/completions\/?$/.test(pathname)) return false;
  return /\/responses\/?$/.test(pathname) || /(^|\.)api\.openai\.com$/.test(hostname);
}

/** Neither format has a flag for a failed call. */
export const outputOf = ({ content, isError }: ToolAnswer): string => (isError ? `{"error":${content}}` : content);

/** Arguments that are not JSON stay text, which the door then refuses with a message that the model can act on. */
export function inputOf(given: unknown): unknown {
  if (typeof given !== 'string') return given ?? {};
  try {
    return JSON.parse(given.trim() || '{}');
  } catch {
    return given;
  }
}

/** With no count from the server, an estimate keeps the budgets in force. */
export const estimateTokens = (bytes: number): number => Math.ceil(bytes / BYTES_A_TOKEN);
