import { detectEncoding } from '@lodewright/config';
import { Failure } from '@lodewright/contracts';
import iconv from 'iconv-lite';

export const MAX_FILE_BYTES = 1_000_000;

/** A file's text with its own line endings, and what it takes to write that back byte for byte. */
export interface TextFile {
  text: string;
  encoding: string;
  bom: boolean;
}

export const EMPTY_FILE: TextFile = { text: '', encoding: 'UTF-8', bom: false };

export const tooLarge = (): Failure =>
  new Failure('too_large', 'The file tools take files of up to 1 MB, and this is larger. Edit it by hand.');

export function decodeFile(bytes: Buffer): TextFile {
  // Latin-1 maps every byte to a character and back, so it keeps the bytes of any legacy code page.
  const encoding = detectEncoding(bytes).replace('windows-1252', 'latin1');
  const text = iconv.decode(bytes, encoding, { stripBOM: false });
  if (text.includes('\0')) throw new Failure('binary_file', 'That file is binary. The file tools take only text.');
  if (!iconv.encode(text, encoding).equals(bytes))
    throw new Failure('wrong_encoding', `That file is ${encoding} with damaged characters. Edit it by hand.`);
  const bom = text.startsWith('\uFEFF');
  return { text: bom ? text.slice(1) : text, encoding, bom };
}

export function encodeFile({ text, encoding, bom }: TextFile): Buffer {
  if (text.includes('\0')) throw new Failure('binary_file', 'The text holds a NUL character. Leave it out.');
  if (encoding === 'latin1' && /[\u0100-\uffff]/.test(text)) {
    throw new Failure(
      'wrong_encoding',
      'That file is not in UTF-8, and cannot hold some of the new characters. Use ASCII, or escapes such as \\u20ac.',
    );
  }
  const bytes = iconv.encode(text, encoding, { addBOM: bom });
  if (bytes.length > MAX_FILE_BYTES) throw tooLarge();
  return bytes;
}
