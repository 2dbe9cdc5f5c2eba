/** A script's time. It stands still while a call waits for an approval. */
export class ScriptTimer {
  private readonly over = new AbortController();
  private timer: NodeJS.Timeout | undefined;
  private dueAt: number;
  /** Aborted when the time is up. */
  readonly signal = this.over.signal;

  /** No pause moves `latest`. */
  constructor(
    milliseconds: number,
    private readonly latest = Infinity,
  ) {
    this.dueAt = Date.now() + milliseconds;
    this.expireAt(Math.min(this.dueAt, latest));
  }

  /** Whether it was `latest` that ended it. */
  get wasCutShort(): boolean {
    return this.latest < this.dueAt;
  }

  pauseFor(wait: Promise<unknown>): void {
    const left = this.dueAt - Date.now();
    const resume = (): void => this.expireAt(Math.min((this.dueAt = Date.now() + left), this.latest));
    clearTimeout(this.timer);
    wait.then(resume, resume);
  }

  stop(): void {
    clearTimeout(this.timer);
    this.over.abort();
  }

  private expireAt(time: number): void {
    if (!this.signal.aborted) this.timer = setTimeout(() => this.over.abort(), time - Date.now());
  }
}
