import type { KeyValueStore } from '../../server/store/key-value-store.ts';
import type { JobRecord } from './job-record.ts';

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
    private readonly store: KeyValueStore,
    private readonly key: string,
    /** Whether a job that was running can go on. */
    private readonly goesOn: (id: string) => Promise<boolean>,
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
    const saved = this.saving.then(async () => this.store.put(this.key, await this.all()));
    this.saving = saved.catch(() => undefined);
    return saved;
  }

  private async load(): Promise<JobRecord[]> {
    const jobs = (await this.store.get<JobRecord[]>(this.key)) ?? [];
    const last = jobs.at(-1);
    const lasting = last?.status === 'running' && (await this.goesOn(last.id)) ? last : undefined;
    return jobs.map((job) =>
      job.status === 'running' && job !== lasting
        ? { ...job, status: 'failed', error: LOST, endedAt: job.startedAt }
        : job,
    );
  }
}
