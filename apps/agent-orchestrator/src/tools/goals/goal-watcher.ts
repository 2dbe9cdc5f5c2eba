import {
  BODY,
  changeGoal,
  type Condition,
  Failure,
  listWatchedGoals,
  listWatchedWorlds,
  PLATFORM,
} from '@lodewright/contracts';
import { Bus, inBackground, SettingsStore } from '@lodewright/service';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Database } from '../../database/database.ts';
import { Worlds } from '../memories/worlds.ts';
import { judge } from './conditions.ts';

const EVERY_MS = 5_000;

/** The game or a service is away, or somebody changed the goal meanwhile. The next look tries again. */
function letPass(error: unknown): undefined {
  if (!(error instanceof Failure)) throw error;
}

/** Closes each goal whose condition holds. Replicas may look at once: a goal's revision lets only one close it. */
@Injectable()
export class GoalWatcher implements OnModuleDestroy {
  private readonly timer = setInterval(() => inBackground('check the goals', this.look().catch(letPass)), EVERY_MS);
  private readonly looking = new Set<string>();
  /** By server, the goal after which the next look begins. */
  private readonly cursors = new Map<string, number>();

  constructor(
    private readonly bus: Bus,
    private readonly db: Database,
    private readonly settings: SettingsStore,
    private readonly worlds: Worlds,
  ) {}

  onModuleDestroy(): void {
    clearInterval(this.timer);
  }

  private async look(): Promise<void> {
    const { worldIds } = await this.bus.request(listWatchedWorlds, PLATFORM, {});
    if (worldIds.length === 0) return;
    const idle = Object.keys(this.settings.current.servers).filter((serverId) => !this.looking.has(serverId));
    await Promise.all(
      idle.map((serverId) => {
        this.looking.add(serverId);
        return this.closeMet(serverId, worldIds)
          .catch(letPass)
          .finally(() => this.looking.delete(serverId));
      }),
    );
  }

  private async closeMet(serverId: string, watched: string[]): Promise<void> {
    const { ask, writer, worldId } = await this.worlds.of({ serverId, principal: BODY, tainted: false });
    if (!watched.includes(worldId)) return;
    const { goals, next } = await ask(listWatchedGoals, { worldId, after: this.cursors.get(serverId) ?? 0 });
    this.cursors.set(serverId, next ?? 0);
    // The companion closes its own tasks: "one more pickaxe" is counted only when the task begins.
    const tasks = await this.db.order.findMany({ where: { serverId, status: 'open' }, select: { goalId: true } });
    for (const { id, doneWhen, revision } of goals) {
      if (tasks.some(({ goalId }) => goalId === id)) continue;
      const found = await judge(doneWhen as Condition, ask, (text) => text).catch(letPass);
      if (found?.missing.length === 0 && found.unchecked.length === 0)
        await ask(changeGoal, { writer, id, changes: { status: 'done' }, revision }).catch(letPass);
    }
  }
}
