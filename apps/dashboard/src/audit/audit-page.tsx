import type { Page, Principal } from '@lodewright/contracts';
import { RefreshCw, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { AuditRecord } from '../gateway/answers.ts';
import { usePaged, useRead } from '../gateway/reading.ts';
import { withQuery } from '../gateway/rest.ts';
import { Choice, Table } from '../parts/panel.tsx';
import { Who } from '../parts/player-text.tsx';
import { useSettled } from '../parts/settled.ts';
import { Empty, Listing } from '../parts/states.tsx';
import { linkTo } from '../route.ts';
import { useSession } from '../session.ts';
import { COLUMNS, RecordRows } from './record.tsx';

const OUTCOMES = { '': 'Any outcome', ok: 'OK', failed: 'Failed', refused: 'Refused', unknown: 'Unknown' };

export function AuditPage({ id: context }: { id: string | undefined }): ReactNode {
  const { server } = useSession();
  const [typed, setTyped] = useState('');
  const [outcome, setOutcome] = useState('');
  const [caller, setCaller] = useState<Principal>();
  const [wantsTools, setWantsTools] = useState(false);
  const tools = useRead<Page<{ name: string }>>(wantsTools ? '/tools' : null).data?.items;
  const filters = { tool: useSettled(typed.trim()), outcome, principal: caller?.id, context };
  const paged = usePaged<Page<AuditRecord>>(withQuery('/audit', { server, ...filters }));
  const empty = Object.values(filters).some(Boolean) ? (
    <Empty title="No call matches">A tool's name must be whole, such as run_console_command.</Empty>
  ) : (
    <Empty title="No tool has been called yet">Every call is recorded here, whoever makes it.</Empty>
  );
  return (
    <section className="panel stack" aria-label="Tool calls">
      <div className="row" role="search">
        <input
          type="search"
          aria-label="Tool"
          placeholder="Any tool"
          list="tools"
          maxLength={200}
          value={typed}
          onFocus={() => setWantsTools(true)}
          onChange={({ target }) => setTyped(target.value)}
        />
        <datalist id="tools">
          {tools?.map(({ name }) => (
            <option key={name} value={name} />
          ))}
        </datalist>
        <Choice label="Outcome" value={outcome} options={OUTCOMES} onChange={setOutcome} />
        {caller && (
          <button title="Show every caller" onClick={() => setCaller(undefined)}>
            <Who principal={caller} /> <X />
          </button>
        )}
        {context && (
          <button title="Show every run and session" onClick={() => location.assign(linkTo(server, 'audit'))}>
            Run or session {context.slice(0, 8)} <X />
          </button>
        )}
        <span className="grow facts hint">{!caller && 'Pick a name to see only their calls.'}</span>
        <button onClick={() => void paged.reading.mutate()}>
          <RefreshCw /> Refresh
        </button>
      </div>
      <Listing paged={paged} empty={empty}>
        {(records) => (
          <Table columns={COLUMNS}>
            {records.map((record) => (
              <RecordRows key={record.id} record={record} pickCaller={() => setCaller(record.principal)} />
            ))}
          </Table>
        )}
      </Listing>
    </section>
  );
}
