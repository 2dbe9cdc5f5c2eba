import type { Attempt } from './endpoint.ts';

export const PICTURE_LEFT_OUT = '(The picture is left out, since you take no images. Go by the text.)';

/** About what a picture costs, as bytes of text. */
const PICTURE_BYTES = 4_000;
const DATA_URL = 'data:image/png;base64,';

export const dataUrlOf = (png: string): string => DATA_URL + png;

/** A history with a note of the type `textType` in place of each part of the type `imageType`, if the model takes no pictures. */
export function asSeenBy<History>(
  { refused }: Attempt,
  history: History,
  imageType: string,
  textType: string,
): History {
  if (!refused.has('pictures')) return history;
  const replace = (_key: string, value: unknown): unknown =>
    (value as { type?: unknown } | null)?.type === imageType ? { type: textType, text: PICTURE_LEFT_OUT } : value;
  return JSON.parse(JSON.stringify(history, replace)) as History;
}

/** The size of a request, for estimates of its tokens. A picture's base64 would count a hundred times too much. */
export const weightOf = (json: string): number =>
  Buffer.byteLength(json.replace(new RegExp(`"${DATA_URL}[^"]*"`, 'g'), ' '.repeat(PICTURE_BYTES)));
