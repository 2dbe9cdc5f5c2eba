import type { Bot } from 'mineflayer';
import type { Player } from './player.ts';
import { until } from './until.ts';

type Entity = Bot['entity'];

/** What one client sees another do, counted from the packets that it gets. */
export class Onlooker {
  swings = 0;
  crouches = 0;
  /** How far the other has been above where it stood. */
  rise = 0;
  private ground = Infinity;

  constructor(
    private readonly player: Player,
    private readonly name: string,
  ) {
    const { bot } = player;
    const on = (event: 'entitySwingArm' | 'entityCrouch' | 'entityMoved', then: (entity: Entity) => unknown): unknown =>
      bot.on(event, (entity: Entity) => void (entity.username === name && then(entity)));
    on('entitySwingArm', () => this.swings++);
    on('entityCrouch', () => this.crouches++);
    on('entityMoved', ({ position }) => (this.rise = Math.max(this.rise, position.y - this.ground)));
  }

  get position(): Entity['position'] | undefined {
    return this.player.bot.players[this.name]?.entity?.position;
  }

  get distance(): number {
    return this.position?.distanceTo(this.player.bot.entity.position) ?? Infinity;
  }

  async reset(): Promise<void> {
    this.ground = (await until(`${this.name} to be in view`, () => this.position)).y;
    this.swings = this.crouches = this.rise = 0;
  }
}
