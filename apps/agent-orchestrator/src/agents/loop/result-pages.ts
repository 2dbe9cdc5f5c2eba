/** About 10,000 tokens. Claude Code moves a result of over 50,000 characters to a file, which a run cannot read. */
export const MAX_RESULT_LENGTH = 40_000;
const FOOTER_ROOM = 200;
/** How far back a page may end, to end at a comma and so outside any tag. */
const SEARCHED = 200;
/** A result can be 1 MB. */
const MAX_KEPT = 8;

function split(text: string): string[] {
  const pages: string[] = [];
  for (let start = 0; start < text.length;) {
    let end = start + MAX_RESULT_LENGTH - FOOTER_ROOM;
    if (end < text.length) {
      const comma = text.slice(end - SEARCHED, end).lastIndexOf(',');
      if (comma >= 0) end += comma + 1 - SEARCHED;
      // Half of a surrogate pair is not valid JSON to a provider.
      else if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end--;
    }
    pages.push(text.slice(start, end));
    start = end;
  }
  return pages;
}

/** The long results of one run, of which the model gets a page at a time. */
export class ResultPages {
  private readonly results = new Map<number, string[]>();
  private count = 0;

  /** The whole text if it is short enough, and else its first page. */
  first(text: string): string {
    if (text.length <= MAX_RESULT_LENGTH) return text;
    const result = ++this.count;
    const pages = split(text).map((page, index, { length }) => {
      const next = JSON.stringify({ result, page: index + 2 });
      const footer = index + 1 < length ? `. If you need more, call read_page with ${next}` : '';
      return `${page}\n(Page ${index + 1} of ${length}${footer})`;
    });
    this.results.set(result, pages).delete(result - MAX_KEPT);
    return pages[0] ?? '';
  }

  /** Both count from 1. */
  page(result: number, page: number): string | undefined {
    return this.results.get(result)?.[page - 1];
  }
}
