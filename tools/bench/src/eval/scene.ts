import type { Player } from '@lodewright/e2e/player';
import type { Stack } from '@lodewright/e2e/stack';
import { until } from '@lodewright/e2e/until';

export const BOT = 'Lodewright';
const GROUND = -60;
/** Far enough that one task's blocks are out of the next one's view. */
const SPACING = 400;

/** A fresh piece of the flat world and a new player, for one task. Positions are counted from that player's start. */
export class Scene {
  private constructor(
    private readonly stack: Stack,
    readonly player: Player,
    private readonly x: number,
  ) {}

  static async open(stack: Stack, number: number): Promise<Scene> {
    const scene = new Scene(stack, await stack.join(`Player${number}`), number * SPACING);
    await scene.run(
      `tp ${scene.name} ${scene.at(0, 0, 0)}`,
      `tp ${BOT} ${scene.at(3, 0, 0)}`,
      `clear ${BOT}`,
      'time set day',
    );
    await until('the bot to be in view', () => scene.player.bot.players[BOT]?.entity);
    for (const corner of [-16, 16])
      await until('the ground', () => scene.holds(`loaded ${scene.at(corner, 0, corner)}`));
    return scene;
  }

  get name(): string {
    return this.player.bot.username;
  }

  at(x: number, y: number, z: number): string {
    return `${this.x + x} ${GROUND + y} ${z}`;
  }

  async run(...commands: string[]): Promise<void> {
    for (const command of commands) await this.stack.console(command);
  }

  /** Asks the game itself, with what follows `execute if`. */
  async holds(test: string): Promise<boolean> {
    return (await this.stack.console(`execute if ${test}`)).startsWith('Test passed');
  }

  /** The entities of a type within 48 blocks of the start. */
  near(type: string, more = ''): string {
    return `@e[type=${type},x=${this.x},y=${GROUND},z=0,distance=..48${more}]`;
  }

  /** The blocks that are not the flat world's own, as the player's client sees them. `x` is counted from the start. */
  async built(): Promise<{ x: number; name: string }[]> {
    const { bot } = this.player;
    await bot.waitForChunksToLoad();
    const matching = ({ name }: { name: string }): boolean => !/^(air|grass_block|dirt|bedrock)$/.test(name);
    const points = bot.findBlocks({ matching, maxDistance: 32, count: 10_000 });
    return points.map((point) => ({ x: point.x - this.x, name: bot.blockAt(point)?.name ?? '' }));
  }

  /** `clear` with a count of 0 only counts. */
  async count(who: string, item: string): Promise<number> {
    return Number(/^Found (\d+)/.exec(await this.stack.console(`clear ${who} ${item} 0`))?.[1] ?? 0);
  }
}
