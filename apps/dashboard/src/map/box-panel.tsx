import type { MemoryEntry, Page } from '@lodewright/contracts';
import type { memorise } from '@lodewright/tools';
import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { get, post, withQuery } from '../gateway/rest.ts';
import { callTool } from '../gateway/tool-calls.ts';
import { Form, textIn } from '../parts/action.tsx';
import { useDraft } from '../parts/drafts.ts';
import { Panel } from '../parts/panel.tsx';
import { Loading } from '../parts/states.tsx';
import { count } from '../parts/wording.ts';
import { linkTo } from '../route.ts';
import { useSession } from '../session.ts';
import { inWorld } from './address.ts';
import { BoxChanges } from './box-changes.tsx';
import { type Box, type Region, sorted } from './marks.ts';
import type { Selection } from './selection.ts';

const AXES = ['x', 'y', 'z'] as const;
const USES = { prompt: 'Ask the agent', remember: 'Remember', changes: 'Changes' };

function Coordinate(props: { label: string; value: number; onChange: (value: number) => void }): ReactNode {
  // A lone minus sign is no number yet, and must not be typed over.
  const [typed, setTyped] = useState<string>();
  return (
    <input
      type="number"
      aria-label={props.label}
      value={typed ?? props.value}
      onBlur={() => setTyped(undefined)}
      onChange={({ target }) => {
        setTyped(target.value);
        if (Number.isFinite(target.valueAsNumber)) props.onChange(inWorld(target.valueAsNumber));
      }}
    />
  );
}

function Corners({ box, onChange }: { box: Box; onChange: (box: Box) => void }): ReactNode {
  return (
    <div className="corners">
      <span />
      {AXES.map((axis) => (
        <small key={axis}>{axis}</small>
      ))}
      {(['from', 'to'] as const).map((corner) => [
        <small key={corner}>{corner}</small>,
        ...AXES.map((axis) => (
          <Coordinate
            key={corner + axis}
            label={`${corner} ${axis}`}
            value={box[corner][axis]}
            onChange={(value) => onChange({ ...box, [corner]: { ...box[corner], [axis]: value } })}
          />
        )),
      ])}
    </div>
  );
}

function Ask({ region }: { region: Region }): ReactNode {
  const { server } = useSession();
  const [draft = '', setDraft] = useDraft<string>(`${server} box`);
  const [from, to] = [region.from, region.to].map(({ x, y, z }) => `x ${x}, y ${y}, z ${z}`);
  const start = async (): Promise<void> => {
    const prompt = `${draft.trim()}\n\nThis is about the box from ${from} to ${to}, in ${region.dimension}.`;
    const { id } = await post<{ id: string }>(`/servers/${server}/runs`, { prompt });
    setDraft(undefined);
    location.assign(linkTo(server, 'runs', id));
  };
  return (
    <Form run={start} submit="Send" beside={<span className="grow facts">The box goes with it.</span>}>
      <textarea
        aria-label="Prompt"
        placeholder="Such as: put a fence around this"
        rows={3}
        maxLength={32_000}
        required
        value={draft}
        onChange={({ target }) => setDraft(target.value)}
      />
    </Form>
  );
}

function Remember({ region }: { region: Region }): ReactNode {
  const { server } = useSession();
  const [saved, setSaved] = useState<{ name: string; box: string; hasReplaced: boolean }>();
  const save = async (fields: FormData, form: HTMLFormElement): Promise<void> => {
    setSaved(undefined);
    const name = textIn(fields, 'name')
      .toLowerCase()
      .replace(/[\s-]+/g, '_');
    if (!/^\w{1,32}$/.test(name)) throw new Error('A name has up to 32 letters from a to z, digits and spaces.');
    // The tool would replace what has that name.
    const { items } = await get<Page<MemoryEntry>>(withQuery(`/servers/${server}/memories`, { query: name }));
    if (items.some(({ shelf, title }) => shelf === 'named' && title === name))
      throw new Error(`The name ${name} is taken. Pick another, or change that memory on the Memory page.`);
    const { result } = await callTool<typeof memorise>(server, 'memorise', { name, location: region });
    setSaved({ name, box: JSON.stringify(region), hasReplaced: result.replaced !== null });
    form.reset();
  };
  return (
    <Form
      run={save}
      submit="Remember it"
      beside={<span className="grow facts">Bots gather and dig nothing there.</span>}
    >
      <input name="name" aria-label="Name" placeholder="Its name, such as market" maxLength={32} required />
      {saved?.box === JSON.stringify(region) && (
        <p className="note good" role="status">
          Remembered as {saved.name}
          {saved.hasReplaced && ', in place of another memory of that name'}.
        </p>
      )}
    </Form>
  );
}

/** The box, and what can be done with it. */
export function BoxPanel(props: {
  selection: Selection;
  dimension: string;
  onDrag: () => void;
  onView: () => void;
}): ReactNode {
  const { box, isMeasuring, note, set } = props.selection;
  const [use, setUse] = useState('prompt');
  if (!box)
    return (
      <Panel title="Box">
        <p className="soft">
          Mark a box to ask the agent about it, to remember it, or to see what has changed there and restore it. With a
          mouse, hold Shift and drag.
        </p>
        <div className="row">
          <button onClick={props.onDrag}>Drag one on the map</button>
          <button onClick={props.onView}>Take the middle of the view</button>
        </div>
      </Panel>
    );
  const region = { ...sorted(box), dimension: props.dimension };
  return (
    <Panel
      title="Box"
      tools={
        <button className="icon" aria-label="Clear the box" title="Clear the box" onClick={() => set(undefined)}>
          <X />
        </button>
      }
    >
      {isMeasuring ? (
        <Loading />
      ) : (
        <>
          <Corners box={box} onChange={set} />
          <p className="facts">
            {AXES.map((axis) => count(region.to[axis] - region.from[axis] + 1)).join(' × ')} blocks. {note}
          </p>
          <div className="row uses">
            {Object.entries(USES).map(([name, words]) => (
              <button key={name} aria-pressed={use === name} onClick={() => setUse(name)}>
                {words}
              </button>
            ))}
          </div>
          {use === 'prompt' && <Ask region={region} />}
          {use === 'remember' && <Remember region={region} />}
          {use === 'changes' && <BoxChanges region={region} />}
        </>
      )}
    </Panel>
  );
}
