import { stripFormatting } from '../text/plain-text.ts';
import type { LogLine } from './log-line.ts';
import { CAUSE, FRAME, readTrace, THROWN, type Trace } from './trace.ts';

const MAX_LINE_LENGTH = 1_000;
const MAX_LINES = 400;
/** Of one cause, so that a stack overflow leaves room for the causes after it. */
const MAX_FRAMES = 60;
const MAX_THREADS = 32;

const OMITTED = /^\s*\.\.\. \d+ (?:more|common frames omitted)/;
/** What the server puts before each line that `printStackTrace()` writes. */
const STDERR_PREFIX = /^(?:\[[\w-]{1,64}\] )?\[STDERR\]:? (?:\[[^\]\s]+:-?\d+\]: )?|^\[[^\]\s]+:-?\d+\]: /;
const PLUGIN_PREFIX = /^\[[\w-]{1,64}\] (?=\s*(?:at |Caused by: |Suppressed: |\.\.\. \d))/;

interface Entry {
  lines: string[];
  time?: string;
  /** Frames since the last line that named an exception. Undefined before such a line. */
  frames?: number;
  isIdle: boolean;
}

/** Gathers a log's lines into stack traces, in bounded memory. Threads' lines may interleave, so each has its own entry. */
export class TraceAssembler {
  private readonly entries = new Map<string, Entry>();
  /** The thread that a line with no header belongs to. Null after a line that cannot begin a trace, such as chat. */
  private thread: string | null = '';

  constructor(private readonly onTrace: (trace: Trace) => void) {}

  get isWaiting(): boolean {
    return this.entries.size > 0;
  }

  /** `line` is what `parseLogLine` made of `text`. */
  push(text: string, line: LogLine | undefined): void {
    if (!line) {
      if (this.thread !== null) this.add(this.entries.get(this.thread) ?? this.begin(this.thread), stripColours(text));
      return;
    }
    const thread = line.thread ?? '';
    const isQuiet = line.level === 'INFO' || line.level === 'DEBUG' || line.level === 'TRACE';
    if (isQuiet && line.logger !== 'STDERR' && !line.message.startsWith('[STDERR]: ')) {
      this.end(thread);
      this.thread = null;
      return;
    }
    this.thread = thread;
    const message = line.message.slice(0, MAX_LINE_LENGTH).replace(STDERR_PREFIX, '').replace(PLUGIN_PREFIX, '');
    const open = this.entries.get(thread);
    const isRestOfMessage = open?.frames === 0 && open.time === line.time && !THROWN.test(message);
    const continues = isRestOfMessage || FRAME.test(message) || CAUSE.test(message) || OMITTED.test(message);
    this.add(open && continues ? open : this.begin(thread, line.time), message);
  }

  /** Ends the entries that got no line since the last sweep. The last trace of a quiet log has no header after it. */
  sweep(): void {
    for (const [thread, entry] of this.entries) {
      if (entry.isIdle) this.end(thread);
      else entry.isIdle = true;
    }
  }

  flush(): void {
    for (const thread of this.entries.keys()) this.end(thread);
  }

  private begin(thread: string, time?: string): Entry {
    this.end(thread);
    const [oldest] = this.entries.keys();
    if (oldest !== undefined && this.entries.size >= MAX_THREADS) this.end(oldest);
    const entry: Entry = { lines: [], time, isIdle: false };
    this.entries.set(thread, entry);
    return entry;
  }

  private add(entry: Entry, line: string): void {
    entry.isIdle = false;
    if (FRAME.test(line)) entry.frames = (entry.frames ?? 0) + 1;
    else if (CAUSE.test(line) || THROWN.test(line)) entry.frames = 0;
    else if (OMITTED.test(line)) entry.frames ||= 1;
    if (entry.lines.length < MAX_LINES && (entry.frames ?? 0) <= MAX_FRAMES) entry.lines.push(line);
  }

  private end(thread: string): void {
    const entry = this.entries.get(thread);
    if (!entry) return;
    this.entries.delete(thread);
    const trace = entry.frames === undefined ? undefined : readTrace(entry.lines);
    if (trace) this.onTrace(trace);
  }
}

const stripColours = (text: string): string => stripFormatting(text.slice(0, MAX_LINE_LENGTH));
