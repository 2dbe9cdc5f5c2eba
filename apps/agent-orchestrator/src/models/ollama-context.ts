import { Failure } from '@lodewright/contracts';
import { z } from 'zod';
import { OLLAMA_FIX } from './api-error.ts';

/** Tokenizers take JSON at 3 to 5 bytes a token. Ollama cuts what does not fit to half of its context. */
const BYTES_A_TOKEN = { least: 3, most: 7 };
const LOOK_UP_MS = 3_000;

const loadedModels = z.object({
  models: z.array(z.object({ name: z.string(), context_length: z.number().optional() })),
});

/** The size of a request, as we sent it and as Ollama counted it. */
export interface Reading {
  bytes: number;
  tokens: number;
}

/** Ollama drops the oldest messages of a request that does not fit, and answers as if it had read them all. */
export class OllamaContext {
  private length: Promise<number | undefined> | undefined;
  private last: Reading = { bytes: 0, tokens: 0 };

  constructor(
    private readonly chatUrl: URL,
    private readonly headers: Record<string, string>,
    private readonly model: string,
  ) {}

  /** Throws `context_full` if the request that was just answered cannot be trusted to have fitted. */
  async requireFit(now: Reading, fetcher: typeof fetch): Promise<void> {
    const length = await (this.length ??= this.lookUp(fetcher));
    const { last } = this;
    this.last = now;
    // The count is of what was kept. It does not show the loss of a short first message, which the context's size does.
    const fits = length
      ? last.tokens + (now.bytes - last.bytes) / BYTES_A_TOKEN.least <= length
      : now.tokens * BYTES_A_TOKEN.most >= now.bytes && now.tokens >= last.tokens;
    if (fits) return;
    const size = length ? ` of ${length.toLocaleString('en-US')} tokens` : '';
    throw new Failure(
      'context_full',
      `Ollama's context${size} is too small for this run, and it drops what does not fit. ${OLLAMA_FIX}`,
    );
  }

  /** Only a loaded model has a context, so this comes after an answer. A proxy may not pass it on. */
  private async lookUp(fetcher: typeof fetch): Promise<number | undefined> {
    const options = { headers: this.headers, redirect: 'manual', signal: AbortSignal.timeout(LOOK_UP_MS) } as const;
    const body = await fetcher(new URL('../../api/ps', this.chatUrl), options)
      .then((response) => response.json())
      .catch(() => undefined);
    const names = [this.model, `${this.model}:latest`].map((name) => name.toLowerCase());
    return loadedModels.safeParse(body).data?.models.find(({ name }) => names.includes(name.toLowerCase()))
      ?.context_length;
  }
}
