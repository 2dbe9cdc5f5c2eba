import type { Player } from '@lodewright/contracts';
import { playerSelector, type Span } from '@lodewright/minecraft';
import { randomInt } from 'node:crypto';
import type { Rcon } from '../../server/rcon/rcon.ts';

export const newCode = (): number => randomInt(100_000_000, 2 ** 31);

export function button(label: string, color: string, command: string, hover?: string): Span {
  return {
    text: `[${label}]`,
    style: { color, bold: true },
    click: { action: 'run_command', command },
    ...(hover && { hover }),
  };
}

/**
 * A scoreboard trigger behind buttons in chat. A player alone is shown a random code, and a click sets their own score to
 * it. The score is read by RCON, so neither chat nor the log can forge a click.
 */
export class Trigger {
  constructor(
    private readonly rcon: Rcon,
    private readonly objective: string,
  ) {}

  commandFor(code: number): string {
    return `/trigger ${this.objective} set ${code}`;
  }

  async open(player: Player): Promise<void> {
    await this.rcon.write(`scoreboard objectives add ${this.objective} trigger`);
    await this.rcon.write(`scoreboard players enable ${this.scoreOf(player)}`);
  }

  /** The code that the player has sent, or 0. A trigger locks after one use, so this opens it again. */
  async take(player: Player): Promise<number> {
    const reply = await this.rcon.read(`scoreboard players get ${this.scoreOf(player)}`);
    // The reply starts with a display name, so it is read from its end.
    const code = Number(new RegExp(String.raw` has (-?\d+) \[${this.objective}\]\s*$`).exec(reply)?.[1] ?? 0);
    if (code === 0) return 0;
    await this.rcon.write(`scoreboard players reset ${this.scoreOf(player)}`);
    await this.rcon.write(`scoreboard players enable ${this.scoreOf(player)}`);
    return code;
  }

  async remove(): Promise<void> {
    await this.rcon.write(`scoreboard objectives remove ${this.objective}`);
  }

  private scoreOf({ name }: Player): string {
    return `${playerSelector(name)} ${this.objective}`;
  }
}
