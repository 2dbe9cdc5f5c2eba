import mineflayer, { type Bot } from 'mineflayer';
import { once } from 'node:events';
import { until } from './until.ts';

/** A real client on the game's protocol. What it sees is the proof of what happened. */
export class Player {
  /** Chat as text. */
  readonly lines: string[] = [];
  /** The same messages as JSON components. */
  readonly components: string[] = [];
  /** Every title that a boss bar has shown it. */
  readonly barTitles: string[] = [];

  private constructor(readonly bot: Bot) {
    bot.on('message', (message) => {
      this.lines.push(message.toString());
      this.components.push(JSON.stringify(message.json));
    });
    bot.on('bossBarCreated', (bar) => void this.barTitles.push(String(bar.title)));
    bot.on('bossBarUpdated', (bar) => void this.barTitles.push(String(bar.title)));
    // Tests stop the server under it.
    bot.on('error', () => undefined);
  }

  static async join(username: string, port: number, version: string): Promise<Player> {
    const player = new Player(
      mineflayer.createBot({ host: '127.0.0.1', port, username, version, viewDistance: 'tiny', hideErrors: true }),
    );
    await once(player.bot, 'spawn');
    return player;
  }

  get bars(): number {
    return (this.bot as Bot & { bossBars: unknown[] }).bossBars.length;
  }

  count(item: string): number {
    return this.bot.inventory.items().reduce((sum, { name, count }) => sum + (name === item ? count : 0), 0);
  }

  async sees(text: string, since = 0): Promise<string> {
    try {
      return await until(`"${text}"`, () => this.lines.slice(since).find((line) => line.includes(text)));
    } catch (cause) {
      throw new Error(`${this.bot.username} never saw "${text}", only:\n${this.lines.slice(since).join('\n')}`, {
        cause,
      });
    }
  }

  /** Types a line, and waits for a later one that has `answer` in it. */
  ask(line: string, answer: string): Promise<string> {
    const since = this.lines.length;
    this.bot.chat(line);
    return this.sees(answer, since);
  }

  /** Clicks the newest button of this label, among the messages from `since` on. */
  async click(label: string, since = 0): Promise<void> {
    const commandOf = (json: string): string[] =>
      json
        .split(/\},\s*\{(?=")/)
        .filter((part) => part.includes(`[${label}]`))
        .flatMap((part) => /\/trigger[^"]*/.exec(part) ?? []);
    this.bot.chat(await until(`[${label}]`, () => this.components.slice(since).flatMap(commandOf).at(-1)));
  }

  /** The command behind the button in the newest message that has `text` in it. */
  button(text: string): Promise<string> {
    return until(`a button with "${text}"`, () =>
      this.components
        .filter((json) => json.includes(text))
        .flatMap((json) => /"(?:command|value)":"(\/trigger[^"]*)"/.exec(json)?.[1] ?? [])
        .at(-1),
    );
  }
}
