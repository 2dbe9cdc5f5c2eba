import { type ReactNode, useId } from 'react';

export function Panel({
  title,
  tools,
  children,
}: {
  title: ReactNode;
  tools?: ReactNode;
  children: ReactNode;
}): ReactNode {
  const id = useId();
  return (
    <section className="panel stack" aria-labelledby={id}>
      <div className="row">
        <h2 id={id} className="grow">
          {title}
        </h2>
        {tools}
      </div>
      {children}
    </section>
  );
}

const TONES: Record<string, string[]> = {
  good: ['done', 'ok', 'applied', 'approved', 'connected', 'operator', 'won'],
  busy: ['running', 'active', 'connecting', 'next'],
  warn: ['pending', 'waiting', 'proposed', 'blocked', 'interrupted', 'unknown', 'refused', 'expired', 'vote-winner'],
  bad: ['failed', 'denied', 'revoked'],
  player: ['untrusted'],
};

export function Badge({ status, children }: { status: string; children?: ReactNode }): ReactNode {
  const tone = Object.keys(TONES).find((name) => TONES[name]?.includes(status)) ?? '';
  return <span className={`badge ${tone}`}>{children ?? status.replace(/[_-]/g, ' ')}</span>;
}

interface MeterProps {
  label: string;
  value: number;
  max: number;
  tone?: 'good' | 'warn' | 'bad';
}

export function Meter({ label, value, max, tone }: MeterProps): ReactNode {
  const share = max > 0 ? Math.min(1, value / max) : 0;
  return (
    <div
      className={`meter ${tone ?? ''}`}
      role="meter"
      aria-label={label}
      aria-valuenow={Math.min(value, max)}
      aria-valuemax={max}
    >
      <i style={{ width: `${share * 100}%`, minWidth: value > 0 ? 3 : 0 }} />
    </div>
  );
}

interface ChoiceProps {
  label: string;
  value: string;
  options: Record<string, string>;
  onChange: (value: string) => void;
}

export function Choice({ label, value, options, onChange }: ChoiceProps): ReactNode {
  return (
    <select aria-label={label} value={value} onChange={({ target }) => onChange(target.value)}>
      {Object.entries(options).map(([key, words]) => (
        <option key={key} value={key}>
          {words}
        </option>
      ))}
    </select>
  );
}

export function Table({ columns, children }: { columns: string[]; children: ReactNode }): ReactNode {
  return (
    <div className="scrolls" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column}>{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

/** It scrolls, so the keyboard must be able to reach it. */
export function Code({ children }: { children: ReactNode }): ReactNode {
  return <pre tabIndex={0}>{children}</pre>;
}
