import { type InputOf, outside, type Principal, runFinished, tellOperators } from '@lodewright/contracts';
import { Bus, Handles, inBackground, SettingsStore } from '@lodewright/service';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Database } from '../../database/database.ts';
import { Models } from '../../models/models.ts';
import { RunsService } from '../../runs/runs.service.ts';
import { triagePrompt } from './triage-agent.ts';

const HOUR_MS = 3_600_000;
const RETRY_MS = 30_000;
const PRINCIPAL: Principal = { role: 'triage', id: 'triage', name: 'Error triage' };

/** Gives each new group of errors one run, within the hourly limit of its server. The line waits in Postgres. */
@Injectable()
export class Triage implements OnApplicationBootstrap, OnModuleDestroy {
  private timer?: NodeJS.Timeout;
  private starting: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly db: Database,
    private readonly bus: Bus,
    private readonly models: Models,
    private readonly runs: RunsService,
    private readonly settings: SettingsStore,
  ) {
    settings.onChange(() => this.wake());
  }

  get isOn(): boolean {
    const { directories, 'error-catcher': catcher } = this.settings.current;
    return catcher.enabled && directories.length > 0 && this.models.hasKey('agent');
  }

  onApplicationBootstrap(): void {
    this.wake();
  }

  onModuleDestroy(): void {
    clearTimeout(this.timer);
  }

  wake(): void {
    if (!this.isOn) return;
    const starting = this.starting.then(async () => {
      let waitMs = Infinity;
      try {
        for (const serverId of Object.keys(this.settings.current.servers))
          waitMs = Math.min(waitMs, await this.startDue(serverId));
      } catch (error) {
        waitMs = RETRY_MS;
        throw error;
      } finally {
        clearTimeout(this.timer);
        if (waitMs < Infinity) this.timer = setTimeout(() => this.wake(), waitMs).unref();
      }
    });
    this.starting = starting.catch(() => undefined);
    inBackground('start error triage', starting);
  }

  @Handles(runFinished)
  async notify({ id }: InputOf<typeof runFinished>): Promise<void> {
    const group = await this.db.errorGroup.findUnique({ where: { id } });
    const run = group && (await this.db.run.findUnique({ where: { id } }));
    if (!run) return;
    const changes = await this.db.fileChange.findMany({ where: { contextId: id }, select: { status: true } });
    let outcome = run.status === 'done' ? 'No file was changed.' : 'Its triage did not finish.';
    if (changes.some(({ status }) => status === 'applied')) outcome = 'A fix was applied; /v1/changes can revert it.';
    if (changes.some(({ status }) => status === 'proposed')) outcome = 'A fix waits for an admin under /v1/changes.';
    const what = `${group.exception.split('.').at(-1)}${group.source ? ` in ${group.source}` : ''}`;
    const words = run.reply ?? (run.error as { message: string } | null)?.message ?? '';
    const message = `<gold>${outside(what)}.</gold> ${outcome} <gray>${outside(words.slice(0, 240))}`;
    inBackground('tell operators of an error', this.bus.request(tellOperators, group.serverId, { message }));
  }

  /** Returns how long the next group in line must wait. */
  private startDue(serverId: string): Promise<number> {
    const limit = this.settings.current['error-catcher']['max-runs-per-hour'];
    return this.db.$transaction(async (db) => {
      // One replica at a time, so that the limit holds across all of them.
      await db.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('lodewright.triage'))`;
      const group = await db.errorGroup.findFirst({
        where: { serverId, triage: 'waiting' },
        orderBy: { sequence: 'asc' },
      });
      if (!group || limit === 0) return Infinity;
      const oldestCounted = await db.errorGroup.findFirst({
        where: { serverId, triagedAt: { gt: new Date(Date.now() - HOUR_MS) } },
        orderBy: { triagedAt: 'desc' },
        skip: limit - 1,
      });
      if (oldestCounted?.triagedAt) return oldestCounted.triagedAt.getTime() + HOUR_MS - Date.now();
      // The run takes the group's id, so it starts once even if the next statement is lost.
      await this.runs.start(group.id, serverId, { prompt: triagePrompt(group), mode: 'api', principal: PRINCIPAL });
      await db.errorGroup.update({ where: { id: group.id }, data: { triage: 'started', triagedAt: new Date() } });
      return 0;
    });
  }
}
