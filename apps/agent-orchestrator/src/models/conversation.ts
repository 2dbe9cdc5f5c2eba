import type { ModelSettings } from '@lodewright/config';
import type { Usage } from '@lodewright/contracts';
import type { ModelTool } from './model-tool.ts';

export type Tokens = Omit<Usage, 'totalTokens'>;

export interface ToolRequest {
  id: string;
  name: string;
  input: unknown;
}

export interface ToolAnswer {
  id: string;
  content: string;
  isError: boolean;
  /** A picture, in base64. A model with no vision gets the rest. */
  png?: string;
}

export interface Turn {
  /** `calls` holds something only when this is `tools`. After `paused`, ask again with nothing added. */
  end: 'done' | 'tools' | 'paused' | 'cut_off' | 'refused' | 'context_full' | 'malformed';
  /** The provider's own word for it. */
  stopReason: string;
  calls: ToolRequest[];
}

export interface TurnListener {
  signal: AbortSignal;
  /** For a caller that would rather fail soon than wait out the whole back-off. */
  maxAttempts?: number;
  onText(text: string): void;
  /** Called for every attempt that the provider will bill, also one that then failed. */
  onTokens(tokens: Tokens): Promise<void>;
  /** Called before each wait for another attempt. */
  onRetry(waitMs: number): void;
}

export interface ConversationOptions {
  system: string;
  tools: readonly ModelTool[];
  prompt: string;
  maxTokens: number;
  /** Asks for at most one tool call in a turn. Not every provider obeys. */
  oneCallATurn?: boolean;
}

/** One exchange with a model, in no provider's terms. Its history only grows, which keeps the prompt cache valid. */
export interface Conversation {
  readonly settings: ModelSettings;
  /** Throws a `Failure` that names the cause when the provider cannot answer. */
  next(listener: TurnListener): Promise<Turn>;
  /** Answers the last turn: the results of its calls, then any words of ours. After `cut_off`, only words. */
  answer(answers: ToolAnswer[], words?: string): void;
}
