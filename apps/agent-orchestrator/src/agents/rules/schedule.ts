import { Failure, type RuleTrigger } from '@lodewright/contracts';
import { Cron } from 'croner';

const UNIT_MS: Record<string, number> = { s: 1_000, m: 60_000, h: 3_600_000, d: 86_400_000 };
/** Of a cron line's missed ticks, no more are counted at one time. */
const MAX_COUNTED = 500;

export interface Schedule {
  on: RuleTrigger[];
  /** Intervals count from here. */
  switchedAt: Date;
  timeZone: string;
}

const intervalOf = (every: string): number => parseInt(every) * (UNIT_MS[every.slice(-1)] ?? NaN);

function cronOf(line: string, timeZone: string): Cron {
  const [, sign, hours, minutes] = /^([+-])(\d\d):(\d\d)$/.exec(timeZone) ?? [];
  const zone = sign
    ? { utcOffset: Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) }
    : { timezone: timeZone };
  return new Cron(line, { mode: '5-part', sloppyRanges: true, ...zone });
}

export function checkCron(line: string, timeZone: string): void {
  let fault: string;
  try {
    // The library would also take a date, and run once.
    if (line.includes(':')) throw new Error('it has a colon');
    if (cronOf(line, timeZone).nextRun()) return;
    fault = 'its day never comes';
  } catch (error) {
    fault = (error as Error).message.replace(/^CronPattern: |\.$/g, '');
  }
  throw new Failure(
    'invalid_input',
    `That cron line is not valid: ${fault}. Give the minute, hour, day, month and weekday, as in "0 4 * * *" for 04:00 each day.`,
  );
}

/** In epoch milliseconds. Infinity for a trigger that is no timer. */
function nextOf(trigger: RuleTrigger, { switchedAt, timeZone }: Schedule, after: number): number {
  if ('cron' in trigger) return cronOf(trigger.cron, timeZone).nextRun(new Date(after))?.getTime() ?? Infinity;
  if (!('every' in trigger)) return Infinity;
  const [start, interval] = [switchedAt.getTime(), intervalOf(trigger.every)];
  return start + Math.max(1, Math.floor((after - start) / interval) + 1) * interval;
}

export function nextTick(schedule: Schedule, after: number): Date | null {
  const next = Math.min(...schedule.on.map((trigger) => nextOf(trigger, schedule, after)));
  return Number.isFinite(next) ? new Date(next) : null;
}

export interface Tick {
  kind: 'every' | 'cron';
  trigger: number;
  at: number;
}

/** Of the ticks from `since` to `now`, each trigger's last is due, unless it is over `graceMs` old. The rest are missed. */
export function ticksBetween(
  schedule: Schedule,
  since: number,
  now: number,
  graceMs: number,
): { due: Tick[]; missed: number } {
  const due: Tick[] = [];
  let missed = 0;
  schedule.on.forEach((each, trigger) => {
    const first = nextOf(each, schedule, since - 1);
    if (first > now) return;
    let [count, at] = [1, first];
    if ('every' in each) {
      count += Math.floor((now - first) / intervalOf(each.every));
      at += (count - 1) * intervalOf(each.every);
    } else {
      const after = (time: number): number => nextOf(each, schedule, time);
      for (let next = after(at); next <= now; next = after(count < MAX_COUNTED ? at : Math.max(at, now - graceMs)))
        [count, at] = [count + 1, next];
    }
    const isDue = now - at <= graceMs;
    if (isDue) due.push({ kind: 'every' in each ? 'every' : 'cron', trigger, at });
    missed += isDue ? count - 1 : count;
  });
  return { due: due.sort((a, b) => a.at - b.at), missed };
}
