import type { BuildView, editStatus, EditView, restoreArea, undo } from '@lodewright/tools';
import { type ReactNode, useState } from 'react';
import { Problem } from '../gateway/rest.ts';
import { type Called, callTool } from '../gateway/tool-calls.ts';
import { Action } from '../parts/action.tsx';
import { Notes } from '../parts/notes.tsx';
import { Revealed } from '../parts/player-text.tsx';
import { Fault } from '../parts/states.tsx';
import { some } from '../parts/wording.ts';
import { useSession } from '../session.ts';
import type { Region } from './marks.ts';

const WAIT = { waitSeconds: 30 };

type Edit = Called<BuildView | EditView>;

async function endOf(server: string, edit: Edit): Promise<Edit> {
  while (edit.result.status === 'running') {
    const { result, texts } = await callTool<typeof editStatus>(server, 'edit_status', {
      editId: edit.result.id,
      ...WAIT,
    });
    if (!result.edits[0]) break;
    edit = { result: result.edits[0], texts };
  }
  return edit;
}

function Outcome({ edit: { result, texts } }: { edit: Edit }): ReactNode {
  const { status, tool, changed, blocks, spared, error } = result;
  const done =
    tool === 'undo'
      ? `The restore is undone${spared ? `, but for ${some(spared, 'later change')}` : ''}.`
      : `Restored ${some(changed ?? blocks, 'block')}.`;
  return (
    <>
      <p className={status === 'done' ? 'note good' : 'note bad'} role="status">
        {status === 'done' ? done : `It did not finish: ${status}. `}
        {error && <Revealed text={error.message} texts={texts} />}
      </p>
      <Notes notes={result.notes} texts={texts} />
    </>
  );
}

/** Puts back what a comparison found. */
export function BoxRestore(props: { region: Region; snapshot: string; hasLoot: boolean }): ReactNode {
  const { server } = useSession();
  const [items, setItems] = useState(true);
  const [refusal, setRefusal] = useState<string>();
  const [edit, setEdit] = useState<Edit>();

  const restore = async (force: boolean): Promise<void> => {
    const input = { ...props.region, snapshot: props.snapshot, items, force, ...WAIT };
    try {
      setEdit(await endOf(server, await callTool<typeof restoreArea>(server, 'restore_area', input)));
    } catch (error) {
      if (force || !(error instanceof Problem) || error.code !== 'needs_force') throw error;
      setRefusal(error.message);
    }
  };
  const takeBack = async (): Promise<void> =>
    setEdit(await endOf(server, await callTool<typeof undo>(server, 'undo', { editId: edit?.result.id, ...WAIT })));

  if (edit)
    return (
      <>
        <Outcome edit={edit} />
        {edit.result.tool !== 'undo' && edit.result.undoable && (
          <div className="row">
            <Action confirm="Undo the restore" run={takeBack}>
              Undo
            </Action>
          </div>
        )}
      </>
    );
  return (
    <>
      {props.hasLoot && (
        <label className="check">
          <input type="checkbox" checked={items} onChange={({ target }) => setItems(target.checked)} />
          Refill the containers. Whoever took the items keeps them too.
        </label>
      )}
      {refusal && <Fault message={refusal} />}
      <div className="row">
        {refusal ? (
          <Action key="force" tone="danger" confirm="Overwrite that" run={() => restore(true)}>
            Restore anyway
          </Action>
        ) : (
          <Action confirm="Put it back as it was" run={() => restore(false)}>
            Restore
          </Action>
        )}
      </div>
    </>
  );
}
