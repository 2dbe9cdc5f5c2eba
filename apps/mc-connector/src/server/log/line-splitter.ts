import iconv from 'iconv-lite';

/** The rest of a longer line is dropped as it is read. */
export const MAX_LINE_BYTES = 64 * 1024;
const LINE_FEED = 0x0a;
const utf8 = new TextDecoder('utf-8', { fatal: true });

/** Turns a log's bytes into lines, holding back a line until its end has been written. */
export class LineSplitter {
  private held: Buffer[] = [];
  private heldBytes = 0;
  private skipping = false;

  /** A line that is not UTF-8 is read in `fallbackEncoding`: Java 17 logs in the system's code page. */
  constructor(private readonly fallbackEncoding: () => string) {}

  /** Forgets the held bytes. `midLine`: the next bytes are the tail of a line, and are dropped too. */
  reset(midLine = false): void {
    this.held = [];
    this.heldBytes = 0;
    this.skipping = midLine;
  }

  push(chunk: Buffer): string[] {
    const lines: string[] = [];
    let start = 0;
    for (let end = chunk.indexOf(LINE_FEED); end >= 0; end = chunk.indexOf(LINE_FEED, start)) {
      const tail = chunk.subarray(start, Math.min(end, start + MAX_LINE_BYTES - this.heldBytes));
      if (!this.skipping) lines.push(this.decode(this.heldBytes === 0 ? tail : Buffer.concat([...this.held, tail])));
      this.reset();
      start = end + 1;
    }
    const rest = chunk.subarray(start, start + MAX_LINE_BYTES - this.heldBytes);
    // Copied, because the caller reuses its buffer.
    if (rest.length > 0) this.held.push(Buffer.from(rest));
    this.heldBytes += rest.length;
    return lines;
  }

  private decode(bytes: Buffer): string {
    let line: string;
    try {
      // A cut can fall inside a character, which a streaming decoder leaves out.
      const wasCut = bytes.length === MAX_LINE_BYTES;
      line = wasCut ? new TextDecoder('utf-8', { fatal: true }).decode(bytes, { stream: true }) : utf8.decode(bytes);
    } catch {
      line = iconv.decode(bytes, this.fallbackEncoding());
    }
    return line.endsWith('\r') ? line.slice(0, -1) : line;
  }
}
