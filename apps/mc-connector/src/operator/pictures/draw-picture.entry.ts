// The painter's worker thread. It answers each request with a PNG.
import { Structure } from '@lodewright/minecraft';
import { drawPicture } from '@lodewright/world';
import { parentPort } from 'node:worker_threads';
import type { PictureRequest } from './painter.ts';

parentPort?.on('message', ({ box, cells, palette, options }: PictureRequest) => {
  const structure = new Structure(box);
  structure.cells.set(cells);
  structure.palette.push(...palette);
  parentPort?.postMessage(drawPicture(structure, options));
});
