import { type ReactNode, useState } from 'react';
import type { UsageDay } from '../gateway/answers.ts';
import { count, roughly } from '../parts/wording.ts';

const SERIES = [
  ['outputTokens', 'Output'],
  ['inputTokens', 'Input'],
  ['cacheWriteTokens', 'Cache writes'],
  ['cacheReadTokens', 'Cache reads'],
] as const;

const dayName = (day: string): string =>
  new Date(day).toLocaleDateString('en', { month: 'short', day: 'numeric', timeZone: 'UTC' });

function roundUp(value: number): number {
  const unit = 10 ** Math.floor(Math.log10(value));
  return Math.ceil(value / unit) * unit;
}

export function Chart({ days, budget }: { days: UsageDay[]; budget: number }): ReactNode {
  const [picked, setPicked] = useState<string>();
  const index = days.findLastIndex(({ day }) => day === picked || !days.some((other) => other.day === picked));
  const shown = days[index];
  const top = roundUp(Math.max(10, ...days.map((day) => day.totalTokens)));
  const percent = (tokens: number): string => `${(tokens / top) * 100}%`;
  if (!shown) return null;
  return (
    <>
      <div className="row legend">
        <b className="grow">
          {dayName(shown.day)}: {count(shown.totalTokens)} tokens
        </b>
        {SERIES.map(([key, label]) => (
          <span key={key}>
            <i className={key} /> {label} {roughly(shown[key])}
          </span>
        ))}
      </div>
      <div
        className="chart"
        role="slider"
        tabIndex={0}
        aria-label="Tokens by day"
        aria-valuemin={0}
        aria-valuemax={days.length - 1}
        aria-valuenow={index}
        aria-valuetext={`${dayName(shown.day)}: ${count(shown.totalTokens)} tokens`}
        onKeyDown={({ key }) => setPicked(days[index + ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0)]?.day ?? shown.day)}
      >
        {[0, top / 2, top].map((tokens) => (
          <span key={tokens} className="rule" style={{ bottom: percent(tokens) }}>
            {roughly(tokens)}
          </span>
        ))}
        {budget <= top && (
          <span className="rule budget" style={{ bottom: percent(budget) }}>
            Budget
          </span>
        )}
        {days.map((day) => (
          <div key={day.day} className={day === shown ? 'day picked' : 'day'} onPointerEnter={() => setPicked(day.day)}>
            {SERIES.map(([key]) => (
              <i key={key} className={key} style={{ height: percent(day[key]) }} />
            ))}
          </div>
        ))}
      </div>
      <div className="row spread facts">
        <span>{dayName(days[0]?.day ?? shown.day)}</span>
        <span>Today (UTC)</span>
      </div>
    </>
  );
}
