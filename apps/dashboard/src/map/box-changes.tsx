import type { listSnapshots, worldChanges } from '@lodewright/tools';
import { type ReactNode, useState } from 'react';
import { callTool, type ResultOf, useTool } from '../gateway/tool-calls.ts';
import { Action } from '../parts/action.tsx';
import { Notes } from '../parts/notes.tsx';
import { Choice } from '../parts/panel.tsx';
import { Revealed } from '../parts/player-text.tsx';
import { Empty, Loaded } from '../parts/states.tsx';
import { Tally } from '../parts/tally.tsx';
import { some, visible } from '../parts/wording.ts';
import { linkTo } from '../route.ts';
import { useSession } from '../session.ts';
import { BoxRestore } from './box-restore.tsx';
import type { Region } from './marks.ts';

type Changes = ResultOf<typeof worldChanges>;

const when = (at: string): string => new Date(at).toLocaleString([], { dateStyle: 'medium', timeStyle: 'medium' });

function Report({ changes: { result, texts }, dimension }: { changes: Changes; dimension: string }): ReactNode {
  const { changed, bounds, snapshot, containers, suspects, png } = result;
  const [broken = [], placed = []] = [result.broken, result.placed].map((tally) =>
    tally.map(({ block, count }) => ({ id: block, count })),
  );
  const tallies = Object.entries({ Broken: broken, Placed: placed, Taken: result.taken }).filter(
    ([, of]) => of.length > 0,
  );
  return (
    <>
      <p role="status">
        <b>{bounds ? `${some(changed, 'block')} changed` : 'Nothing in this box has changed'}</b> since{' '}
        {when(snapshot.at)}
        {containers.length > 0 && `, and ${some(containers.length, 'container')} lost items`}.
      </p>
      {png && (
        <img
          className="changes-picture"
          src={`data:image/png;base64,${png}`}
          alt="The changes: broken blocks red, placed ones green, looted containers yellow"
        />
      )}
      {tallies.map(([label, of]) => (
        <div key={label}>
          <h3>{label}</h3>
          <Tally {...{ label, of, texts }} />
        </div>
      ))}
      {suspects.length > 0 && (
        <div>
          <h3>Suspects: evidence, not proof</h3>
          {suspects.map(({ player, why }) => (
            <p key={player}>
              <b>
                <Revealed text={player} texts={texts} />
              </b>{' '}
              <small>
                <Revealed text={why} texts={texts} />
              </small>
            </p>
          ))}
        </div>
      )}
      <Notes notes={result.notes} texts={texts} />
      {bounds && (
        <BoxRestore region={{ ...bounds, dimension }} snapshot={snapshot.id} hasLoot={result.taken.length > 0} />
      )}
    </>
  );
}

/** Compares the box with a snapshot. It waits to be asked, since the server must save for it. */
export function BoxChanges({ region }: { region: Region }): ReactNode {
  const { server } = useSession();
  const snapshots = useTool<typeof listSnapshots>(server, 'list_snapshots', { limit: 500 });
  const [chosen, setChosen] = useState<string>();
  const [compared, setCompared] = useState<{ asked: string; at: number; changes: Changes }>();
  return (
    <Loaded reading={snapshots}>
      {({ result, texts }) => {
        const done = result.snapshots.filter(({ status }) => status === 'done');
        const snapshot = chosen ?? done[0]?.id;
        if (!snapshot)
          return (
            <Empty title="There is no snapshot to compare with">
              <a href={linkTo(server, 'snapshots')}>Take one</a> for next time.
            </Empty>
          );
        const input = { ...region, snapshot };
        const asked = JSON.stringify(input);
        const compare = async (): Promise<void> =>
          setCompared({
            asked,
            changes: await callTool<typeof worldChanges>(server, 'world_changes', input),
            at: Date.now(),
          });
        const names = done.map(({ id, at, label }): [string, string] => [
          id,
          label ? `${when(at)}: ${visible(texts[label] ? `“${texts[label]}”` : label)}` : when(at),
        ]);
        return (
          <>
            <div className="row">
              <Choice label="Snapshot" value={snapshot} options={Object.fromEntries(names)} onChange={setChosen} />
              <Action tone="primary" run={compare}>
                Compare
              </Action>
            </div>
            {compared?.asked === asked && (
              <Report key={compared.at} changes={compared.changes} dimension={region.dimension} />
            )}
          </>
        );
      }}
    </Loaded>
  );
}
