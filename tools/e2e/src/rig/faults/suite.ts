import { SERVICE_NAMES } from '@lodewright/contracts';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Player } from '../player.ts';
import { until } from '../until.ts';
import { Cluster, type Member, treeOf } from './cluster.ts';
import { type Call, Load } from './load.ts';

export const TARGETS = [...SERVICE_NAMES, 'nats', 'postgres', 'game'];

/** How long that which has no second replica stays frozen. It is past the time at which callers give up on NATS. */
const FREEZE_MS = 7_000;
/** Service is back once all calls of so long a stretch have gone well, each within SLOW_MS. */
const CALM_MS = 2_400;
const SLOW_MS = 2_000;

export interface Findings {
  calls: number;
  acknowledged: number;
  lostWrites: string[];
  ranTwice: string[];
  unfinishedRuns: string[];
  hung: string[];
  lostSessions: string[];
  firings: number;
  firedTwice: string[];
  firedOutOfOrder: string[];
}

/** Each firing leaves its event's time in the game's log. */
const RULES = { timer: { every: '1s' }, played: { score: 'custom:play_time' } };
const FIRING = /Gave \d+ \[(timer|played)-(\d+)\] to Steve/g;

/** Breaks one thing at a time under steady load, and afterwards checks the game and the database against what callers were told. */
export class FaultSuite {
  private steve?: Player;
  // The game's log is the tally. The items themselves would only pile up.
  private readonly sweeper = setInterval(
    () => void this.cluster.game.console('clear Steve').catch(() => undefined),
    2_000,
  );
  private readonly hits = new Map<string, number>();

  private constructor(
    private readonly cluster: Cluster,
    private readonly load: Load,
  ) {}

  static async start(): Promise<FaultSuite> {
    const cluster = await Cluster.start();
    const steve = await Player.join('Steve', cluster.game.port, '1.21.4');
    for (const [name, on] of Object.entries(RULES)) {
      const code = `await tools.run_console_command({ command: \`give Steve paper[custom_name='"${name}-\${Date.parse(event.at)}"']\` });`;
      await until(
        'a rule',
        async () => (await cluster.stack.tool('rule_add', { name, on, code })).status === 'saved',
        100_000,
      );
    }
    const suite = new FaultSuite(cluster, await Load.start(cluster));
    suite.steve = steve;
    await suite.calm(performance.now()).catch((error: Error) => suite.stop().then(() => Promise.reject(error)));
    return suite;
  }

  /** Seconds until service is back: from the fault where there is a second replica, and else from the end of the outage. */
  async inflict(target: string, signal: 'SIGKILL' | 'SIGSTOP'): Promise<number> {
    const { cluster } = this;
    const members = cluster.membersOf(target);
    const hits = this.hits.get(target + signal) ?? 0;
    this.hits.set(target + signal, hits + 1);
    const member = target === 'mc-connector' ? await cluster.activeConnector() : members[hits % members.length];
    const pid = await until(target, () => member?.pid());
    const pids = target === 'postgres' && signal === 'SIGSTOP' ? treeOf(pid) : [pid];
    const send = (name: NodeJS.Signals): void => pids.forEach((each) => tryToSignal(each, name));

    send(signal);
    let since = performance.now();
    try {
      if (signal === 'SIGSTOP' && members.length === 1) {
        await sleep(FREEZE_MS);
        send('SIGCONT');
        since = performance.now();
      } else if (target === 'game') {
        await once(cluster.game.child, 'exit');
        await cluster.game.launch();
        this.steve = await Player.join('Steve', cluster.game.port, '1.21.4');
      }
      return ((await this.calm(since)) - since) / 1000;
    } finally {
      if (signal === 'SIGSTOP') send('SIGCONT');
      await cluster.whole();
    }
  }

  /** Replaces every replica in turn, as a rolling update does. It returns the calls and runs that failed. */
  async rollingRestart(): Promise<string[]> {
    const { cluster, load } = this;
    const from = load.calls.length;
    for (const name of SERVICE_NAMES) for (const member of cluster.membersOf(name)) await this.replace(member);
    await this.calm(performance.now());
    const calls = load.calls.slice(from);
    const runs = await this.endedRuns(calls);
    return [
      ...calls.flatMap(({ kind, error }) => (error ? [`${kind}: ${error}`] : [])),
      ...[...runs].flatMap(([id, status]) => (status === 'done' ? [] : [`the run ${id} is ${status}`])),
    ];
  }

  async findings(): Promise<Findings> {
    const { cluster, load } = this;
    const { calls } = load;
    load.stop();
    await until('every call to end', () => calls.every(({ endedAt }) => endedAt), 70_000);
    const runs = await this.endedRuns(calls);
    const column = async (query: string): Promise<string[]> =>
      ((await cluster.stack.sql(query)) as { value: string }[]).map(({ value }) => value);
    const titles = new Set(await column('SELECT title AS value FROM lodewright_memory.memories'));
    const commands = await column(
      "SELECT input->>'command' AS value FROM lodewright_orchestrator.audit_records WHERE tool = 'run_console_command'",
    );
    const audited = new Set(commands.map((command) => /call-\d+/.exec(command)?.[0]));
    const given = new Map<string, number>();
    for (const [, count, id = ''] of cluster.game.output.matchAll(/Gave (\d+) \[(call-\d+)\] to Steve/g))
      given.set(id, (given.get(id) ?? 0) + Number(count));

    const acknowledged = calls.filter(({ kind, error }) => !error && kind !== 'read' && kind !== 'vote');
    const isKept = ({ id, kind, runId = '' }: Call): boolean =>
      kind === 'remember' ? titles.has(id) : kind === 'run' ? runs.has(runId) : given.has(id) && audited.has(id);
    const firings = [...cluster.game.output.matchAll(FIRING)].map(([, rule = '', at = '']) => ({
      rule,
      at: Number(at),
    }));
    const firedIf = (test: (at: number, earlier: number[]) => boolean): string[] =>
      firings.flatMap(({ rule, at }, index) => {
        const earlier = firings.slice(0, index).flatMap((other) => (other.rule === rule ? other.at : []));
        return test(at, earlier) ? `${rule}-${at}` : [];
      });
    const ids = (some: Call[]): string[] => some.map(({ id }) => id);
    return {
      calls: calls.length,
      acknowledged: acknowledged.length,
      lostWrites: ids(acknowledged.filter((call) => !isKept(call))),
      ranTwice: [...given].flatMap(([id, count]) => (count > 1 ? [id] : [])),
      unfinishedRuns: await column('SELECT id AS value FROM lodewright_orchestrator.runs WHERE finished_at IS NULL'),
      hung: ids(load.hung),
      lostSessions: ids(calls.filter(({ error }) => error?.includes('unknown_session'))),
      firings: firings.length,
      firedTwice: firedIf((at, earlier) => earlier.includes(at)),
      firedOutOfOrder: firedIf((at, earlier) => at < (earlier.at(-1) ?? 0)),
    };
  }

  async stop(): Promise<void> {
    this.load.stop();
    clearInterval(this.sweeper);
    this.steve?.bot.end();
    await this.cluster.stop();
  }

  private async replace(member: Member): Promise<void> {
    const { cluster } = this;
    const { url = '' } = member;
    const pid = await until('a replica', () => member.pid());
    // A cluster takes a pod out of its Service, and waits a moment, before it signals.
    cluster.withdrawn.add(url);
    await sleep(200);
    process.kill(pid, 'SIGTERM');
    await until('its successor', () => (member.pid() ?? pid) !== pid, 60_000);
    await cluster.whole();
    cluster.withdrawn.delete(url);
  }

  /** Waits for a calm stretch, and returns when it began. */
  private async calm(since: number): Promise<number> {
    const { calls } = this.load;
    const wentWell = ({ startedAt, endedAt = Infinity, error }: Call): boolean =>
      !error && endedAt - startedAt < SLOW_MS;
    const isUndecided = ({ startedAt, endedAt }: Call): boolean => !endedAt && performance.now() - startedAt < SLOW_MS;
    const beginning = (): number | undefined => {
      let start = since;
      for (const call of calls.filter(({ startedAt }) => startedAt >= since)) {
        if (call.startedAt - start >= CALM_MS) return start;
        if (isUndecided(call)) return undefined;
        if (!wentWell(call)) start = call.startedAt + 1;
      }
      return undefined;
    };
    try {
      return await until('service to be back', beginning, 90_000);
    } catch (cause) {
      throw new Error(`Service did not come back: ${calls.findLast(({ error }) => error)?.error}`, { cause });
    }
  }

  /** The status of each acknowledged run that is stored, once those have ended or their time is up. */
  private async endedRuns(calls: Call[]): Promise<Map<string, string>> {
    const ids = calls.flatMap(({ runId }) => runId ?? []);
    const read = async (): Promise<{ id: string; status: string }[]> =>
      (await this.cluster.stack.sql('SELECT id, status FROM lodewright_orchestrator.runs WHERE id = ANY($1)', [
        ids,
      ])) as {
        id: string;
        status: string;
      }[];
    const isOver = async (): Promise<boolean> =>
      (await read()).every(({ status }) => !['queued', 'running'].includes(status));
    await until('the runs to end', isOver).catch(() => undefined);
    return new Map((await read()).map(({ id, status }) => [id, status]));
  }
}

/** A backend of Postgres may have ended by itself. */
function tryToSignal(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
  }
}
