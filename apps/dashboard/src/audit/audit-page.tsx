import type { Page } from '@lodewright/contracts';
import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { AuditRecord } from '../gateway/answers.ts';
import { usePaged, useRead } from '../gateway/reading.ts';
import { withQuery } from '../gateway/rest.ts';
import { Choice, Table } from '../parts/panel.tsx';
import { SearchBox } from '../parts/search-box.tsx';
import { useSettled } from '../parts/settled.ts';
import { Empty, Listing } from '../parts/states.tsx';
import { linkTo, useFilter, useFilters } from '../route.ts';
import { useSession } from '../session.ts';
import { COLUMNS, RecordRows } from './record.tsx';

const OUTCOMES = { '': 'Any outcome', ok: 'OK', failed: 'Failed', refused: 'Refused', unknown: 'Unknown' };

export function AuditPage({ id: context }: { id: string | undefined }): ReactNode {
  const { server } = useSession();
  const [typed, setTyped] = useFilter('tool');
  const [outcome, setOutcome] = useFilter('outcome', OUTCOMES);
  const [caller, setCaller] = useFilter('caller');
  const inAddress = useFilters();
  const [wantsTools, setWantsTools] = useState(false);
  const tools = useRead<Page<{ name: string }>>(wantsTools ? '/tools' : null, 0).data?.items;
  const filters = { tool: useSettled(typed.trim()), outcome, caller: useSettled(caller.trim()), context };
  const paged = usePaged<Page<AuditRecord>>(withQuery('/audit', { server, ...filters }));
  const empty = Object.values(filters).some(Boolean) ? (
    <Empty title="No call matches">A tool's name must be whole, such as run_console_command.</Empty>
  ) : (
    <Empty title="No tool has been called yet">Every call is recorded here, whoever makes it.</Empty>
  );
  return (
    <section className="panel stack audit" aria-label="Tool calls">
      <div className="row" role="search">
        <SearchBox
          label="Tool"
          placeholder="Any tool"
          list="tools"

          value={typed}
          onFocus={() => setWantsTools(true)}
          onChange={setTyped}
        />
        <datalist id="tools">
          {tools?.map(({ name }) => (
            <option key={name} value={name} />
          ))}
        </datalist>
        <SearchBox
          label="Caller"
          placeholder="Any caller"

          value={caller}
          onChange={setCaller}
        />
        <Choice label="Outcome" value={outcome} options={OUTCOMES} onChange={setOutcome} />
        {context && (
          <button
            title="Show every run and session"
            onClick={() => location.assign(linkTo(server, 'audit', undefined, inAddress))}
          >
            Run or session {context.slice(0, 8)} <X />
          </button>
        )}
      </div>
      <Listing paged={paged} empty={empty}>
        {(records) => (
          <Table columns={COLUMNS}>
            {records.map((record) => (
              <RecordRows key={record.id} record={record} pickCaller={() => setCaller(record.principal.name)} />
            ))}
          </Table>
        )}
      </Listing>
    </section>
  );
}
