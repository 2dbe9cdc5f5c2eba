import type { FailureData } from '@lodewright/contracts';

export const LIMITS = {
  memoryMb: 64,
  seconds: 45,
  toolCalls: 2_000,
  outputBytes: 65_536,
  inputLength: 200_000,
  canvasBytes: 900_000,
};

/** The name that the script has in stack traces. */
export const SCRIPT_NAME = 'script.js';

export interface CompileRequest {
  code: string;
  declarations: string;
}

export interface CompiledScript {
  javascript: string;
  sourceMap: string;
}

export type Compiled = { errors: string[] } | CompiledScript;

export interface Script {
  javascript: string;
  /** A JSON object. */
  globals: string;
  tools: string[];
  limits: { seconds: number; toolCalls: number; stateBytes?: number };
  /** `texts.equals` looks synchronous to the script: the worker sleeps on this cell until the host writes 1 or 2. */
  verdict: Int32Array;
}

export type FromScript =
  | { type: 'call'; id: number; tool: string; json: string }
  | { type: 'equals'; tag: string; text: string }
  | { type: 'log'; line: string }
  | { type: 'put'; name: string; json: string }
  | { type: 'end'; error?: FailureData & { stack?: string }; state?: string };

/** The outcome of a call, as JSON. */
export interface ToScript {
  id: number;
  json: string;
}
