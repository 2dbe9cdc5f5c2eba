import { Failure } from '@lodewright/contracts';
import type { Structure } from '@lodewright/minecraft';
import type { PictureOptions } from '@lodewright/world';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { LazyWorker } from './lazy-worker.ts';

const MAX_WAITING = 32;
/** In base64, it must fit in a message. */
const MAX_PNG_BYTES = 700_000;

export interface PictureRequest extends Pick<Structure, 'box' | 'cells' | 'palette'> {
  options: PictureOptions;
}

/** Draws pictures one at a time, in a thread that lives only while it is in use. */
@Injectable()
export class Painter implements OnModuleDestroy {
  private readonly worker = new LazyWorker('draw-picture.js', tooLarge);
  private waiting = 0;

  /** A PNG in base64. */
  async draw({ box, cells, palette }: Structure, options: PictureOptions = {}): Promise<string> {
    if (this.waiting >= MAX_WAITING)
      throw new Failure('busy', `${MAX_WAITING} pictures wait to be drawn, the most. Try again shortly.`);
    this.waiting++;
    const states = palette.map(({ id, properties }) => ({ id, properties }));
    const request: PictureRequest = { box, cells, palette: states, options };
    const png = await this.worker.ask<Uint8Array>(request).finally(() => this.waiting--);
    if (png.length > MAX_PNG_BYTES) throw tooLarge();
    return Buffer.from(png).toString('base64');
  }

  onModuleDestroy(): void {
    this.worker.stop();
  }
}

const tooLarge = (): Failure => new Failure('too_large', 'That is too much for one picture. Draw a smaller box.');
