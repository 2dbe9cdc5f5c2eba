import { Failure } from '@lodewright/contracts';
import type { Structure } from '@lodewright/minecraft';
import type { PictureOptions } from '@lodewright/world';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';

const MAX_WAITING = 32;
const TIME_LIMIT_MS = 30_000;
const IDLE_MS = 60_000;
/** In base64, it must fit in a message. */
const MAX_PNG_BYTES = 700_000;

export interface PictureRequest extends Pick<Structure, 'box' | 'cells' | 'palette'> {
  options: PictureOptions;
}

/** Draws pictures one at a time, in a thread that lives only while it is in use. */
@Injectable()
export class Painter implements OnModuleDestroy {
  private worker?: Worker;
  private idle?: NodeJS.Timeout;
  private queue: Promise<unknown> = Promise.resolve();
  private waiting = 0;

  /** A PNG in base64. */
  async draw({ box, cells, palette }: Structure, options: PictureOptions = {}): Promise<string> {
    if (this.waiting >= MAX_WAITING)
      throw new Failure('busy', `${MAX_WAITING} pictures wait to be drawn, the most. Try again shortly.`);
    this.waiting++;
    const states = palette.map(({ id, properties }) => ({ id, properties }));
    const turn = this.queue.then(() => this.ask({ box, cells, palette: states, options }));
    this.queue = turn.catch(() => undefined).then(() => this.waiting--);
    const png = await turn;
    if (png.length > MAX_PNG_BYTES) throw tooLarge();
    return Buffer.from(png).toString('base64');
  }

  onModuleDestroy(): void {
    clearTimeout(this.idle);
    void this.worker?.terminate();
    this.worker = undefined;
  }

  private async ask(request: PictureRequest): Promise<Uint8Array> {
    clearTimeout(this.idle);
    const signal = AbortSignal.timeout(TIME_LIMIT_MS);
    this.worker ??= new Worker(new URL('draw-picture.js', import.meta.url), { env: {} });
    try {
      this.worker.postMessage(request);
      const [png] = (await once(this.worker, 'message', { signal })) as [Uint8Array];
      this.idle = setTimeout(() => this.onModuleDestroy(), IDLE_MS);
      return png;
    } catch (error) {
      this.onModuleDestroy();
      throw signal.aborted ? tooLarge() : error;
    }
  }
}

const tooLarge = (): Failure => new Failure('too_large', 'That is too much for one picture. Draw a smaller box.');
