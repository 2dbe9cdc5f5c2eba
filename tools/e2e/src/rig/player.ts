import { componentToPlainText } from '@lodewright/minecraft';
import mineflayer, { type Bot } from 'mineflayer';
import { once } from 'node:events';
import nbt from 'prismarine-nbt';
import { until } from './until.ts';

type ScreenPacket = Partial<Record<'itemName' | 'entity_name', string> & Record<'action' | 'value', number>> &
  Record<'text' | 'display_name', unknown>;

/** A real client on the game's protocol. What it sees is the proof of what happened. */
export class Player {
  /** Chat as text. */
  readonly lines: string[] = [];
  /** The same messages as JSON components. */
  readonly components: string[] = [];
  /** Every title that a boss bar has shown it. */
  readonly barTitles: string[] = [];
  /** Titles and lines of the action bar, as JSON. */
  readonly titles: string[] = [];
  private readonly sidebarLines = new Map<string, { value: number; text: string }>();

  private constructor(readonly bot: Bot) {
    bot.on('message', (message) => {
      this.lines.push(message.toString());
      this.components.push(JSON.stringify(message.json));
    });
    bot.on('bossBarCreated', (bar) => void this.barTitles.push(String(bar.title)));
    bot.on('bossBarUpdated', (bar) => void this.barTitles.push(String(bar.title)));
    bot._client.on('packet', (data: ScreenPacket, { name }) => this.watchScreen(name, data));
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

  /** From the top down. */
  get sidebar(): string[] {
    return [...this.sidebarLines.values()].sort((a, b) => b.value - a.value).map(({ text }) => text);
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

  // mineflayer's own scoreboard has not followed the packets since 1.20.3.
  private watchScreen(packet: string, { itemName = '', value = 0, ...data }: ScreenPacket): void {
    if (packet === 'set_title_text' || packet === 'action_bar') this.titles.push(JSON.stringify(data.text));
    if (packet === 'scoreboard_objective' && data.action === 1) this.sidebarLines.clear();
    if (packet === 'reset_score') this.sidebarLines.delete(data.entity_name ?? '');
    if (packet !== 'scoreboard_score') return;
    const text = data.display_name ? componentToPlainText(nbt.simplify(data.display_name as nbt.NBT)) : itemName;
    this.sidebarLines.set(itemName, { value, text });
  }
}
