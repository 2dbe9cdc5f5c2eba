import { decodeText } from '@lodewright/config';
import { checkDepth, Failure } from '@lodewright/contracts';
import type { IncomingMessage } from 'node:http';

export function readBytes(request: IncomingMessage, maxBytes: number, fix: string): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const refuse = (): void => reject(new Failure('too_large', `The body is over ${maxBytes} bytes. ${fix}`));
    if (Number(request.headers['content-length']) > maxBytes) return refuse();
    const chunks: Buffer[] = [];
    let size = 0;
    request.on('data', (chunk: Buffer) => ((size += chunk.length) > maxBytes ? refuse() : chunks.push(chunk)));
    request.on('end', () => resolve(Buffer.concat(chunks)));
    request.on('error', () => reject(new Failure('invalid_input', 'The body broke off. Send it again.')));
  });
}

/** Reads JSON whatever the Content-Type says, since `curl -d` calls it a form. No body is `{}`. */
export async function readJsonBody(request: IncomingMessage, maxBytes: number): Promise<unknown> {
  const text = decodeText(await readBytes(request, maxBytes, 'Send less, or raise gateway.max-body-bytes.'));
  let body: unknown;
  try {
    body = text.trim() === '' ? {} : JSON.parse(text);
  } catch (error) {
    throw new Failure('invalid_input', `The body is not JSON: ${(error as Error).message}.`);
  }
  checkDepth(body);
  return body;
}
