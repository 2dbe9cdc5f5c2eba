import { ChevronDown, ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { AuditRecord } from '../gateway/answers.ts';
import { asJson } from '../parts/json.ts';
import { Badge, Code } from '../parts/panel.tsx';
import { speaksForPlayer, Untrusted, Who } from '../parts/player-text.tsx';
import { duration, visible } from '../parts/wording.ts';
import { linkTo } from '../route.ts';

export const COLUMNS = ['Time', 'Who', 'Tool', 'Outcome', 'Took', 'Input'];

const stamp = new Intl.DateTimeFormat('en', {
  month: 'short',
  day: 'numeric',
  hour: '2-digit',
  minute: '2-digit',
  second: '2-digit',
  hourCycle: 'h23',
});

export function RecordRows({ record, pickCaller }: { record: AuditRecord; pickCaller: () => void }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const { principal, approval, error } = record;
  const input = (json: string): ReactNode => {
    if (record.withheld) return <i>for operators only</i>;
    return speaksForPlayer(principal) && json !== '{}' ? <Untrusted>{json}</Untrusted> : visible(json);
  };
  return (
    <>
      <tr className="record">
        <td>
          <button className="bare" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            {isOpen ? <ChevronDown /> : <ChevronRight />}
            <time dateTime={record.at}>{stamp.format(new Date(record.at))}</time>
          </button>
        </td>
        <td>
          <button className="bare" title="Show only this caller" onClick={pickCaller}>
            <Who principal={principal} />
          </button>
        </td>
        <td>
          <b>{visible(record.tool.slice(0, 40))}</b>
        </td>
        <td>
          <Badge status={record.outcome} />
        </td>
        <td>{record.durationMs !== null && duration(record.durationMs)}</td>
        <td className="rest">
          <code className="line soft">{input((JSON.stringify(record.input) ?? '').slice(0, 160))}</code>
        </td>
      </tr>
      {isOpen && (
        <tr>
          <td colSpan={COLUMNS.length} className="opened">
            <div className="stack">
              <Code>{input(asJson(record.input))}</Code>
              {error && <p className="note bad">{visible(error.message)}</p>}
              <p className="facts">
                {approval && (
                  <span>
                    Held, and {approval.status}{' '}
                    {approval.decidedBy && (
                      <>
                        by <Who principal={approval.decidedBy} />
                      </>
                    )}
                  </span>
                )}
                <span>Request {record.requestId}</span>
                <a href={linkTo(record.server, 'audit', record.context)}>All calls of this run or session</a>
              </p>
            </div>
          </td>
        </tr>
      )}
    </>
  );
}
