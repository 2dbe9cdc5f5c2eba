import type { MemoryEntry } from '@lodewright/contracts';
import type { ChangeEvent, ReactNode } from 'react';
import { post } from '../gateway/rest.ts';
import { Form } from '../parts/action.tsx';
import { Stored } from '../parts/player-text.tsx';
import { SteadyButton } from '../parts/steady-button.tsx';
import { useSession } from '../session.ts';
import { changesIn, type Field, fieldsOf, LABELS, type Typed } from './memory-fields.ts';

export interface Draft {
  /** As it was when the edit began. */
  base: MemoryEntry;
  /** Only the fields that were touched. The others go on showing what is stored. */
  typed: Typed;
}

const LIMITS: Partial<Record<Field, object>> = {
  title: { maxLength: 200, required: true, autoFocus: true },
  importance: { type: 'number', min: 1, max: 5, required: true },
};

interface EditorProps {
  memory: MemoryEntry;
  draft: Draft;
  /** Undefined closes it. */
  setDraft: (draft: Draft | undefined) => void;
}

export function MemoryEditor({ memory, draft: { base, typed }, setDraft }: EditorProps): ReactNode {
  const { server } = useSession();
  const [before, stored] = [fieldsOf(base), fieldsOf(memory)];
  const changed: Typed = Object.fromEntries(
    Object.entries(typed).filter(([key, text]) => text !== stored[key as Field]),
  );
  const save = async (): Promise<void> => {
    if (Object.keys(changed).length > 0)
      await post(`/servers/${server}/tools/memory_update`, { id: memory.id, ...changesIn(changed, memory) });
    setDraft(undefined);
  };
  const fields = (Object.entries(stored) as [Field, string][]).map(([key, text]) => {
    const props = {
      value: typed[key] ?? text,
      onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) =>
        setDraft({ base, typed: { ...typed, [key]: target.value } }),
    };
    return (
      <div key={key} className={`field ${key}`}>
        <label>
          {key === 'title' && memory.shelf === 'named' ? 'Name' : LABELS[key]}
          {key === 'body' ? <textarea {...props} maxLength={8_000} rows={4} /> : <input {...props} {...LIMITS[key]} />}
        </label>
        {key in changed && text !== before[key] && (
          <p className="note warn" role="status">
            Somebody has changed this since you began, and Save replaces that. It now reads:{' '}
            <Stored text={text} of={memory} />
          </p>
        )}
      </div>
    );
  });
  return (
    <Form run={save} submit="Save" beside={<SteadyButton onClick={() => setDraft(undefined)}>Cancel</SteadyButton>}>
      <div className="row top">{fields}</div>
      {memory.trust !== 'operator' && (
        <p className="note">An edit does not raise its trust, so the agent still sees its text as a tag.</p>
      )}
      {memory.trust === 'operator' && memory.quotes.length > 0 && (
        <p className="note warn">
          This quotes a player. In a field that you change, those words become yours, and the agent will read them.
        </p>
      )}
    </Form>
  );
}
