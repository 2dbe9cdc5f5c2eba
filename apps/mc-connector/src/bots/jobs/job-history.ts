import type { Bus } from '@lodewright/service';
import type { JobRecord } from './job-record.ts';

const KEY = 'jobs';
const KEPT = 50;

const LOST = {
  code: 'lost',
  message: 'mc-connector stopped while this job ran, and the job was lost. Check the world, and start it again.',
};

/** The last jobs, in the connector's bucket, so that one that a crash cut off is known to have failed. */
export class JobHistory {
  private loading?: Promise<JobRecord[]>;
  private saving: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly bus: Bus,
    private readonly serverId: string,
  ) {}

  /** Oldest first. */
  all(): Promise<JobRecord[]> {
    return (this.loading ??= this.load().catch((error: unknown) => {
      this.loading = undefined;
      throw error;
    }));
  }

  async add(job: JobRecord): Promise<void> {
    const jobs = await this.all();
    jobs.splice(0, jobs.push(job) - KEPT);
  }

  /** Stores the records as they now are. */
  save(): Promise<unknown> {
    const saved = this.saving.then(async () =>
      (await this.bus.bucket(this.serverId)).put(KEY, JSON.stringify(await this.all())),
    );
    this.saving = saved.catch(() => undefined);
    return saved;
  }

  private async load(): Promise<JobRecord[]> {
    const entry = await (await this.bus.bucket(this.serverId)).get(KEY);
    const jobs = entry?.operation === 'PUT' ? entry.json<JobRecord[]>() : [];
    return jobs.map((job) =>
      job.status === 'running' ? { ...job, status: 'failed', error: LOST, endedAt: job.startedAt } : job,
    );
  }
}
