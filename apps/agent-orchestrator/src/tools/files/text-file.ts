import { Failure } from '@lodewright/contracts';

export const MAX_FILE_BYTES = 1_000_000;

/** A file's text with its own line endings, and what it takes to write that back byte for byte. */
export interface TextFile {
  text: string;
  encoding: 'utf8' | 'utf16le' | 'utf16be' | 'latin1';
  bom: boolean;
}

export const EMPTY_FILE: TextFile = { text: '', encoding: 'utf8', bom: false };

export const tooLarge = (): Failure =>
  new Failure('too_large', 'The file tools take files of up to 1 MB, and this is larger. Edit it by hand.');

function decodeAny(bytes: Buffer): Omit<TextFile, 'bom'> {
  const mark = bytes.length % 2 === 0 ? bytes.toString('hex', 0, 2) : '';
  if (mark === 'fffe') return { text: bytes.toString('utf16le'), encoding: 'utf16le' };
  if (mark === 'feff') return { text: Buffer.from(bytes).swap16().toString('utf16le'), encoding: 'utf16be' };
  const text = bytes.toString('utf8');
  // Latin-1 maps every byte to a character and back, so it keeps the bytes of any legacy code page.
  return Buffer.from(text).equals(bytes)
    ? { text, encoding: 'utf8' }
    : { text: bytes.toString('latin1'), encoding: 'latin1' };
}

export function decodeFile(bytes: Buffer): TextFile {
  const { text, encoding } = decodeAny(bytes);
  if (text.includes('\0')) throw new Failure('binary_file', 'That file is binary. The file tools take only text.');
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
  const whole = bom ? `\uFEFF${text}` : text;
  const bytes = encoding === 'utf16be' ? Buffer.from(whole, 'utf16le').swap16() : Buffer.from(whole, encoding);
  if (bytes.length > MAX_FILE_BYTES) throw tooLarge();
  return bytes;
}
