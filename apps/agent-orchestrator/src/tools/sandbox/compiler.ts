import { Failure } from '@lodewright/contracts';
import { buildStructure, signatureOf, type ToolDefinition } from '@lodewright/tools';
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { CANVAS_TYPES } from './canvas.ts';
import type { Compiled, CompiledScript, CompileRequest } from './protocol.ts';

const TIME_LIMIT_MS = 15_000;
/** A new worker first loads TypeScript. On a busy machine that alone can take the usual limit, each time anew. */
const FIRST_TIME_LIMIT_MS = 40_000;
const IDLE_MS = 300_000;

const SCOPE = `
declare const output: { put(name: string, value: unknown): void };
declare const console: Record<'log' | 'info' | 'warn' | 'error' | 'debug', (...values: unknown[]) => void>;
declare const texts: { equals(tag: string | null | undefined, text: string): boolean };
declare function sleep(milliseconds: number): Promise<void>;`;

/** Checks scripts one at a time, in a worker that starts on first use and ends when it has been idle. */
export class Compiler {
  private worker: Worker | undefined;
  private idle: NodeJS.Timeout | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private readonly signatures = new Map<ToolDefinition, string>();

  async compile(code: string, tools: ToolDefinition[], globals: Record<string, string>): Promise<CompiledScript> {
    const given = Object.entries(globals).map(([name, type]) => `declare const ${name}: ${type};`);
    const declarations = `declare const tools: { ${tools.map((tool) => this.signature(tool)).join(';\n')} }; ${given.join(' ')}${SCOPE}${tools.includes(buildStructure) ? CANVAS_TYPES : ''}`;
    const turn = this.queue.then(() => this.ask({ code, declarations }));
    this.queue = turn.catch(() => undefined);
    const compiled = await turn;
    if (!('errors' in compiled)) return compiled;
    // The model has seen each tool's input, but never the type of its result.
    const used = tools.filter(({ name }) => code.includes(name)).map((tool) => `tools.${this.signature(tool)}`);
    const lines = [
      'The code did not compile, so nothing ran.',
      ...compiled.errors,
      ...(used.length > 0 ? ['Its tools:', ...used] : []),
    ];
    throw new Failure('compile_error', lines.join('\n'));
  }

  private signature(tool: ToolDefinition): string {
    const signature = this.signatures.get(tool) ?? signatureOf(tool);
    this.signatures.set(tool, signature);
    return signature;
  }

  private async ask(request: CompileRequest): Promise<Compiled> {
    clearTimeout(this.idle);
    const signal = AbortSignal.timeout(this.worker ? TIME_LIMIT_MS : FIRST_TIME_LIMIT_MS);
    this.worker ??= new Worker(new URL('type-check.js', import.meta.url), {
      env: {},
      resourceLimits: { maxOldGenerationSizeMb: 512 },
    });
    try {
      this.worker.postMessage(request);
      const [compiled] = (await once(this.worker, 'message', { signal })) as [Compiled];
      this.idle = setTimeout(() => this.stop(), IDLE_MS);
      return compiled;
    } catch (cause) {
      this.stop();
      throw new Failure(
        'compile_error',
        'The code is too involved to type-check, so nothing ran. Nest less, and use simpler types.',
        { cause },
      );
    }
  }

  private stop(): void {
    void this.worker?.on('error', () => undefined).terminate();
    this.worker = undefined;
  }
}
