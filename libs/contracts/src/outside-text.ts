// Unicode reserves these two for marking spans inside a program, never for interchange.
const OPEN = '\uFFF9';
const CLOSE = '\uFFFB';
const MARKS = /[\uFFF9\uFFFB]/g;

export interface TextPart {
  text: string;
  outside: boolean;
}

/**
 * Marks text that a player could have written, so that it can travel inside our own wording:
 * `No player is named ${outside(name)}`. The door turns each marked span into a tag, and chat shows it as plain text.
 */
export function outside(text: string): string {
  return OPEN + withoutMarks(text) + CLOSE;
}

export function withoutMarks(text: string): string {
  return text.replace(MARKS, '\uFFFD');
}

/** Splits wording into our own parts and the marked ones. A span that was cut short runs to the end. */
export function splitOutside(wording: string): TextPart[] {
  const parts: TextPart[] = [];
  for (let from = 0; from < wording.length;) {
    const open = wording.indexOf(OPEN, from);
    if (open !== from) parts.push({ text: wording.slice(from, open < 0 ? undefined : open), outside: false });
    if (open < 0) break;
    const close = wording.indexOf(CLOSE, open);
    parts.push({ text: wording.slice(open + 1, close < 0 ? undefined : close), outside: true });
    if (close < 0) break;
    from = close + 1;
  }
  return parts;
}

/** The wording as a person reads it, with the marks taken off. */
export function plainWording(wording: string): string {
  return wording.replace(MARKS, '');
}
