import type { Environment } from './environment.ts';

const TICKS_PER_SECOND = 20;

/** `pause-when-empty-seconds`, which the game has from 1.21.2. Commands still run while it is paused. */
export class Pause {
  private emptyTicks = 0;

  constructor(
    private readonly game: Environment,
    private readonly save: () => void,
  ) {}

  get isOn(): boolean {
    const { properties, version } = this.game;
    const limit = properties.pauseWhenEmptySeconds * TICKS_PER_SECOND;
    return version.atLeast('1.21.2') && limit > 0 && this.emptyTicks >= limit;
  }

  /** Whether the world is left as it is in this tick. */
  skipsTick(isEmpty: boolean): boolean {
    const { properties, log } = this.game;
    const wasOn = this.isOn;
    this.emptyTicks = isEmpty ? this.emptyTicks + 1 : 0;
    if (this.isOn && !wasOn) {
      log.info(`Server empty for ${properties.pauseWhenEmptySeconds} seconds, pausing`);
      this.save();
    }
    return this.isOn;
  }
}
