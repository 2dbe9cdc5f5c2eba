import iconv from 'iconv-lite';
import { detect } from 'jschardet';

/** Left to choose among all that it knows, the detector takes a short Western text for Cyrillic or Japanese. */
const detectEncodings = ['UTF-8', 'UTF-16LE', 'UTF-16BE', 'windows-1252'];

/** It names nothing for plain ASCII. Without the line feed, it takes a last `é` for UTF-8 that was cut short. */
export const detectEncoding = (bytes: Buffer): string =>
  detect(`${bytes.toString('latin1')}\n`, { detectEncodings }).encoding ?? 'UTF-8';

/** Node 20's own decoder reads Windows-1252 as Latin-1, which has no € or ’. */
export const decodeText = (bytes: Buffer): string => iconv.decode(bytes, detectEncoding(bytes));
