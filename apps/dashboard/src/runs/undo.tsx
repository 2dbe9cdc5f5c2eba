import type { EditSummary, Page, RunUndo } from '@lodewright/contracts';
import { Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useRead } from '../gateway/reading.ts';
import { post } from '../gateway/rest.ts';
import { Action } from '../parts/action.tsx';
import { some, visible } from '../parts/wording.ts';
import { linkTo } from '../route.ts';
import { useSession } from '../session.ts';

/** The later edit is a run's, or else an MCP session's or a REST call's, which only the audit log shows. */
function InTheWay({ context }: { context: string }): ReactNode {
  const { server } = useSession();
  const run = useRead(`/runs/${context}`, 0);
  const isCall = run.error?.status === 404;
  return (
    <>
      <a href={linkTo(server, isCall ? 'audit' : 'runs', context)}>a later {isCall ? 'call' : 'run'}</a> changed the
      same place. Undo that first, or press Force to overwrite it.
    </>
  );
}

function Report({ report }: { report: RunUndo }): ReactNode {
  const { status, undoneCount, skipped, irreversible, notes } = report;
  const lines = [...irreversible.map(({ tool, what }) => `No undo takes back ${tool}: ${what}`), ...notes];
  return (
    <div className={skipped.length + lines.length > 0 ? 'note warn' : 'note good'} role="status">
      <b>
        Undid {some(undoneCount, 'edit')}
        {status === 'running' ? ' so far. Press Undo again for the rest.' : '.'}
      </b>
      {skipped.map(({ editId, message, inTheWay }) => (
        <p key={editId}>Not undone: {inTheWay ? <InTheWay context={inTheWay} /> : visible(message)}</p>
      ))}
      {lines.map((line, index) => (
        <p key={index}>{visible(line)}</p>
      ))}
    </div>
  );
}

/** A run's edits to blocks, and the way to take them back. */
export function Undo({ id }: { id: string }): ReactNode {
  const { isOperator } = useSession();
  const [report, setReport] = useState<RunUndo>();
  const page = useRead<Page<EditSummary>>(`/runs/${id}/edits?limit=200`).data;
  const edits = page?.items.filter(({ tool }) => tool !== 'undo') ?? [];
  if (edits.length === 0) return null;
  const blocks = edits.reduce((sum, edit) => sum + edit.blocks, 0);
  const undone = edits.filter(({ undoState }) => undoState === 'undone').length;
  const undo = async (force: boolean): Promise<void> => setReport(await post<RunUndo>(`/runs/${id}/undo`, { force }));
  return (
    <>
      <div className="row note">
        <span className="grow">
          {page?.next && 'Over '}
          {some(blocks, 'block')} in {some(edits.length, 'edit')}
          {undone > 0 && `, ${undone} undone`}
        </span>
        {isOperator && (page?.next || edits.some(({ undoable }) => undoable)) && (
          <>
            <Action confirm="Undo these edits" run={() => undo(false)}>
              <Undo2 /> Undo
            </Action>
            {report && report.skippedCount > 0 && (
              <Action tone="danger" confirm="Overwrite later changes" run={() => undo(true)}>
                Force
              </Action>
            )}
          </>
        )}
      </div>
      {report && <Report report={report} />}
    </>
  );
}
