import type { listSnapshots, snapshotWorld, ToolOutput } from '@lodewright/tools';
import { Camera, RefreshCw } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { callTool, useTool } from '../gateway/tool-calls.ts';
import { Form, textIn } from '../parts/action.tsx';
import { Ago } from '../parts/clock.tsx';
import { Notes } from '../parts/notes.tsx';
import { Badge, Meter, Panel } from '../parts/panel.tsx';
import { Revealed, type Texts } from '../parts/player-text.tsx';
import { Empty, Loaded, Pager } from '../parts/states.tsx';
import { some } from '../parts/wording.ts';
import { linkTo } from '../route.ts';
import { useSession } from '../session.ts';
import '../styles/admin.css';

const MOST = 500;
const PER_PAGE = 25;
const RUNNING_MS = 2_000;

function size(bytes: number): string {
  const power = Math.min(3, Math.max(1, Math.floor(Math.log10(bytes) / 3)));
  return `${(bytes / 1_000 ** power).toFixed(power > 1 ? 1 : 0)} ${['KB', 'MB', 'GB'][power - 1]}`;
}

function Snapshot({ snapshot, texts }: { snapshot: ToolOutput<typeof snapshotWorld>; texts: Texts }): ReactNode {
  const { id, status, at, label, scheduled, progress, worldBytes, addedBytes, notes, error } = snapshot;
  return (
    <li>
      <div className="row">
        <b className="grow">{label ? <Revealed text={label} texts={texts} /> : scheduled ? 'Scheduled' : 'No label'}</b>
        <Badge status={status} />
      </div>
      <p className="facts">
        <Ago at={at} />
        {worldBytes !== undefined && <span>{size(worldBytes)} of world</span>}
        {addedBytes !== undefined && <span>added {size(addedBytes)}</span>}
        <code>{id}</code>
      </p>
      {status === 'running' && progress && <Meter label={progress.step} value={progress.done} max={progress.total} />}
      {error && (
        <p className="note bad">
          <Revealed text={error.message} texts={texts} />
        </p>
      )}
      <Notes notes={notes} texts={texts} />
    </li>
  );
}

export function SnapshotsPage(): ReactNode {
  const { server } = useSession();
  const [page, setPage] = useState(0);
  const listing = useTool<typeof listSnapshots>(server, 'list_snapshots', { limit: MOST });
  const { mutate } = listing;
  const isRunning = listing.data?.result.snapshots.some(({ status }) => status === 'running');
  useEffect(() => {
    if (!isRunning) return;
    const timer = setInterval(() => void mutate(), RUNNING_MS);
    return () => clearInterval(timer);
  }, [isRunning, mutate]);

  const take = async (fields: FormData, form: HTMLFormElement): Promise<void> => {
    const input = { label: textIn(fields, 'label') || undefined, waitSeconds: 2 };
    await callTool<typeof snapshotWorld>(server, 'snapshot_world', input).finally(() => mutate());
    form.reset();
    setPage(0);
  };
  return (
    <Loaded reading={listing}>
      {({ result: { snapshots, total, usedBytes, schedule }, texts }) => (
        <div className="split">
          <Panel
            title="Taken"
            tools={
              <>
                <span className="facts">
                  {some(total, 'snapshot')} in {size(usedBytes)}
                  {total > MOST && `. The newest ${MOST} are listed.`}
                </span>
                <button onClick={() => void mutate()}>
                  <RefreshCw /> Refresh
                </button>
              </>
            }
          >
            {snapshots.length === 0 && (
              <Empty title="No snapshot yet">A snapshot is a backup of the whole world.</Empty>
            )}
            <ul className="entries events">
              {snapshots.slice(page * PER_PAGE, (page + 1) * PER_PAGE).map((snapshot) => (
                <Snapshot key={snapshot.id} snapshot={snapshot} texts={texts} />
              ))}
            </ul>
            <Pager
              number={page + 1}
              back={page > 0 ? () => setPage(page - 1) : undefined}
              onward={(page + 1) * PER_PAGE < snapshots.length ? () => setPage(page + 1) : undefined}
            />
          </Panel>
          <div className="stack wide first-when-narrow">
            <Panel title="Take one now">
              <p className="soft">{schedule}</p>
              <Form
                run={take}
                submit={
                  <>
                    <Camera /> Take a snapshot
                  </>
                }
              >
                <input
                  name="label"
                  aria-label="Label"
                  placeholder="A label, such as: before the update"
                  maxLength={100}
                />
              </Form>
            </Panel>
            <Panel title="Going back">
              <p>
                For one place, drag a box on <a href={linkTo(server, 'map')}>the map</a> and pick Changes. For the whole
                world, this writes a copy to put in its place:
              </p>
              <code className="note">lodewright snapshot export ID restored</code>
            </Panel>
          </div>
        </div>
      )}
    </Loaded>
  );
}
