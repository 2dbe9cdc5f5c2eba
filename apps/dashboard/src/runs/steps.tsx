import type { Run, Step } from '@lodewright/contracts';
import { parseMiniMessage } from '@lodewright/minecraft/minimessage';
import { type ReactNode, useState } from 'react';
import { asJson } from '../parts/json.ts';
import { Badge, Code } from '../parts/panel.tsx';
import { Revealed, TAG, type Texts } from '../parts/player-text.tsx';
import { count, duration } from '../parts/wording.ts';
import { BuildPictures } from './build-pictures.tsx';
import { useIsHeld } from './held-calls.ts';

const STEPS_SHOWN = 150;
/** A result of up to this many characters is open from the start. */
const SHORT_RESULT = 400;

/** A model's chat text as a player would read it. Tags stay, to be revealed. */
export function unstyled(text: string): string {
  const parts = text.split(TAG).map((part, index) => (index % 2 === 1 ? { literal: part } : { markup: part }));
  return parseMiniMessage(parts)
    .map((span) => span.text)
    .join('');
}

function Value({ label, value, texts }: { label: string; value: unknown; texts: Texts }): ReactNode {
  if (value === undefined) return null;
  return (
    <div>
      <h3>{label}</h3>
      <Code>
        <Revealed text={asJson(value)} texts={texts} />
      </Code>
    </div>
  );
}

function ToolStep({ step, texts, server }: { step: Step; texts: Texts; server: string }): ReactNode {
  const { tool, input, result, error, durationMs } = step;
  const [isOpen, setOpen] = useState(() => (JSON.stringify([input, result]) ?? '').length <= SHORT_RESULT);
  return (
    <li className={error ? 'step tool failed' : 'step tool'}>
      <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>
          <b>{tool}</b>
          <code className="line soft grow">
            {!isOpen && <Revealed text={JSON.stringify(input)?.slice(0, 200) ?? ''} texts={texts} />}
          </code>
          {error && <Badge status="failed">{error.code}</Badge>}
          {durationMs !== undefined && <span className="facts">{duration(durationMs)}</span>}
        </summary>
        {isOpen && (
          <div className="values">
            <Value label="Arguments" value={input} texts={texts} />
            <Value label="Result" value={result} texts={texts} />
            {error && (
              <p className="note bad">
                <Revealed text={error.message} texts={texts} />
              </p>
            )}
          </div>
        )}
      </details>
      <BuildPictures server={server} step={step} />
    </li>
  );
}

function ModelStep({ step: { turn, usage, durationMs } }: { step: Step }): ReactNode {
  return (
    <li className="step facts">
      <span>Turn {turn}</span>
      {durationMs !== undefined && <span>{duration(durationMs)}</span>}
      {usage && (
        <span>
          {count(usage.totalTokens)} tokens ({count(usage.outputTokens)} out, {count(usage.cacheReadTokens)} cached)
        </span>
      )}
    </li>
  );
}

export function Steps({ run: { id, steps, texts, status, mode, server } }: { run: Run }): ReactNode {
  const [shown, setShown] = useState(STEPS_SHOWN);
  const activity = useIsHeld(id) ? 'Waiting for approval' : 'Working';
  const earlier = steps.length - shown;
  return (
    <>
      {earlier > 0 && (
        <button onClick={() => setShown(shown + STEPS_SHOWN)}>Show earlier steps ({count(earlier)})</button>
      )}
      <ol className="steps" aria-label="Steps">
        {steps.slice(-shown).map((step) => {
          if (step.kind === 'tool') return <ToolStep key={step.index} step={step} texts={texts} server={server} />;
          if (step.kind === 'model') return <ModelStep key={step.index} step={step} />;
          return (
            step.text && (
              <li key={step.index} className="step said">
                <Revealed text={mode.endsWith('-brain') ? step.text : unstyled(step.text)} texts={texts} />
              </li>
            )
          );
        })}
        {(status === 'running' || status === 'queued') && (
          <li className="step working">{status === 'queued' ? 'Waiting for its turn' : activity}…</li>
        )}
      </ol>
    </>
  );
}
