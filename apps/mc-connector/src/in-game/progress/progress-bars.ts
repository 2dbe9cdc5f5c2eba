import { playerOf, type Principal } from '@lodewright/contracts';
import { inBackground } from '@lodewright/service';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { BotRegistry } from '../../bots/registry/bot-registry.ts';
import { BossBars } from '../../game/boss-bars/boss-bars.ts';
import { EditRunner } from '../../operator/edits/edit-runner.ts';

const EVERY_MS = 1_000;

interface Work {
  principal: Principal;
  startedAt: number;
  progress: { step: string; done: number; total: number | null };
}

/** Shows a player how far the agent's long edits and jobs have come, also once their run has ended. */
@Injectable()
export class ProgressBars implements OnModuleDestroy {
  private readonly timer = setInterval(() => inBackground('show progress', this.update()), EVERY_MS);
  private shown = new Set<string>();
  private isUpdating = false;

  constructor(
    private readonly bars: BossBars,
    private readonly edits: EditRunner,
    private readonly bots: BotRegistry,
  ) {}

  onModuleDestroy(): void {
    clearInterval(this.timer);
  }

  private get works(): Work[] {
    const edits = [...this.edits.working.values()].map(({ edit, progress }) => ({
      ...edit,
      progress,
      startedAt: Date.parse(edit.at),
    }));
    const jobs = this.bots.all.flatMap(({ lock }) => lock.holder?.job ?? []);
    // The companion speaks for itself.
    return [...edits, ...jobs].filter(({ principal }) => ['operator', 'vote-winner'].includes(principal.role));
  }

  private async update(): Promise<void> {
    if (this.isUpdating) return;
    this.isUpdating = true;
    try {
      // One bar for each player, of their oldest work.
      const bars = new Map<string, Parameters<BossBars['show']>[0]>();
      for (const { principal, startedAt, progress } of this.works) {
        const player = playerOf(principal);
        const id = `work-${player?.uuid}`;
        if (!player || bars.has(id) || Date.now() - startedAt < EVERY_MS) continue;
        const share = progress.total ? Math.min(1, progress.done / progress.total) : 0;
        const title = `${progress.step.slice(0, 150)}${progress.total ? `: ${Math.floor(share * 100)}%` : ''}`;
        bars.set(id, { id, title, progress: share, color: 'green', player: player.name });
      }
      const ended = [...this.shown].filter((id) => !bars.has(id));
      this.shown = new Set(bars.keys());
      await Promise.all([
        ...ended.map((id) => this.bars.remove({ id })),
        ...[...bars.values()].map((bar) => this.bars.show(bar)),
      ]);
    } finally {
      this.isUpdating = false;
    }
  }
}
