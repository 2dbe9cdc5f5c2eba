export interface Figure {
  name: string;
  value: number;
  unit: string;
  target?: string;
  met?: boolean;
}

/** With `quick`, a long benchmark runs a part of its cases. */
export interface Scale {
  quick: boolean;
  /** Of outside data, where a path follows the names. */
  folder?: string;
}

export function atMost(name: string, value: number, unit: string, limit: number): Figure {
  return { name, value, unit, target: `at most ${limit}`, met: value <= limit };
}

export function atLeast(name: string, value: number, unit: string, limit: number): Figure {
  return { name, value, unit, target: `at least ${limit}`, met: value >= limit };
}

/** No failure is allowed. Each kind that there was gets a line of its own. */
export function noneOf(name: string, failures: string[]): Figure[] {
  const count = (kind: string): number => failures.filter((other) => other === kind).length;
  return [
    atMost(name, failures.length, '', 0),
    ...[...new Set(failures)].map((kind) => ({ name: `  ${kind}`, value: count(kind), unit: '' })),
  ];
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * share)] ?? NaN;
}

export function median(values: number[]): number {
  return percentile(values, 0.5);
}

/** The median milliseconds of each job. They take turns in short blocks, so that a busy moment slows all alike. */
export async function timeTogether<Name extends string>(
  jobs: Record<Name, () => Promise<unknown>>,
  { warmUp, samples, block }: { warmUp: number; samples: number; block: number },
): Promise<Record<Name, number>> {
  const entries = Object.entries<() => Promise<unknown>>(jobs).map(([name, job]) => ({
    name,
    job,
    times: [] as number[],
  }));
  for (let done = 0; done < warmUp + samples; done += block) {
    for (const { job, times } of entries) {
      for (let count = 0; count < block; count++) {
        const start = performance.now();
        await job();
        times.push(performance.now() - start);
      }
    }
  }
  return Object.fromEntries(entries.map(({ name, times }) => [name, median(times.slice(warmUp))])) as Record<
    Name,
    number
  >;
}

/** In milliseconds. */
export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
