import type { TypedCommand } from './typed-command.ts';

export type Source = 'bot' | 'log';

export const ECHO_WINDOW_MS = 15_000;
const MAX_REMEMBERED = 1000;

/** The same for a command as the bot hears it and as a log shows it, whose encoding may turn letters into `?`. */
export function commandKey(uuid: string, { definition, text }: TypedCommand): string {
  return `${uuid} ${definition.name} ${text.replace(/[^!-~]|\?/g, '')}`;
}

/** Pairs what the bot hears with what the log shows, one to one: heard both ways is once, and typed twice is twice. */
export class Echoes {
  private unpaired: { key: string; source: Source; at: number }[] = [];

  isEcho(key: string, source: Source, now: number): boolean {
    this.unpaired = this.unpaired.filter(({ at }) => now - at < ECHO_WINDOW_MS).slice(-MAX_REMEMBERED);
    const index = this.unpaired.findIndex((heard) => heard.key === key && heard.source !== source);
    if (index >= 0) this.unpaired.splice(index, 1);
    else this.unpaired.push({ key, source, at: now });
    return index >= 0;
  }
}
