import { scrub } from './scrub.ts';
import { type Frame, isOwnCode, sourceOf } from './trace-source.ts';

const TOP_FRAMES = 3;
const MAX_TEXT_LENGTH = 16_000;

export const FRAME = /^\s*at (?:[^\s(]*?\/{1,2})??([\w$]+(?:\.[\w$<>-]+)+)(?:\/[\w.$]+)?\([^)]*\)/;
export const CAUSE = /^\s*(Caused by|Suppressed): ([\w$.]+)?(?::\s?)?(.*)/;
export const THROWN =
  /^(?:Exception in thread ".*?" |\[[\w-]+\] )?((?:[\w$]+\.)+[A-Z][\w$]*|(?:[\w$]+\.)+class_\d+)(?::\s?(.*))?$/;

export interface Trace {
  /** The class of the root cause. */
  exception: string;
  message: string;
  source: string | null;
  /** Equal for repeats of one error: it holds classes and top frames, and no message, id or line number. */
  signature: string;
  /** Made on demand, since most traces are repeats whose text nobody needs. */
  text(): string;
}

interface Cause {
  exception: string;
  message: string;
  frames: Frame[];
}

function causesOf(lines: string[]): Cause[] {
  // A player can put "at x.y(Z.java:1)" in a message, and hardly a tab: where real frames have one, others are text.
  const hasTabs = lines.some((line) => line.startsWith('\tat '));
  let cause: Cause = { exception: '', message: '', frames: [] };
  const causes = [cause];
  let isSuppressed = false;
  for (const line of lines) {
    const method = FRAME.exec(line)?.[1];
    if (method) {
      if (isSuppressed || (hasTabs && !line.startsWith('\t'))) continue;
      cause.frames.push({
        method: method.replace(/\$[a-z]{3}\d{3}\$|0x[\da-f]+|(?<=\$|Accessor|Executor|Proxy)\d+/g, ''),
        line,
      });
      continue;
    }
    const [, kind, exception = '', message = ''] = CAUSE.exec(line) ?? [];
    if (kind) {
      isSuppressed = kind === 'Suppressed' || (isSuppressed && /^\s/.test(line));
      // A cause that prints no class, as SnakeYAML's do, stays a part of the one before.
      if (!isSuppressed && exception.includes('.') && cause.frames.length + causes.length > 1)
        causes.push((cause = { exception, message, frames: [] }));
    } else if (cause.exception === '' && cause.frames.length === 0) {
      const [, thrown = '', words = ''] = THROWN.exec(line) ?? [];
      Object.assign(cause, { exception: thrown, message: words });
    }
  }
  return causes;
}

/** Keeps both ends of a long trace, since the root cause comes last. */
function shortened(text: string): string {
  const half = MAX_TEXT_LENGTH / 2;
  return text.length <= MAX_TEXT_LENGTH ? text : `${text.slice(0, half)}\n(cut)\n${text.slice(-half)}`;
}

/** The trace in one entry of a log, if it has one. */
export function readTrace(lines: string[]): Trace | undefined {
  const causes = causesOf(lines);
  const [outer, root] = [causes[0], causes.at(-1)];
  const frames = causes.toReversed().flatMap((cause) => cause.frames);
  if (!outer || !root || frames.length === 0) return undefined;
  const headings = lines.slice(0, 4).filter((line) => !FRAME.test(line));
  const source = sourceOf(headings, frames);
  const methods = [...frames.slice(0, TOP_FRAMES), frames.find(isOwnCode)].map((frame) => frame?.method);
  return {
    exception: (root.exception || 'unknown').slice(0, 200),
    message: scrub(root.message).slice(0, 500),
    source,
    // Where every frame is the platform's, as when a plugin fails to load, only the source tells two errors apart.
    signature: [outer.exception, root.exception, ...methods, frames.some(isOwnCode) ? '' : source].join(' '),
    text: () => shortened(lines.map(scrub).join('\n').trimEnd()),
  };
}
