import type { MemoryEntry } from '@lodewright/contracts';
import type { ReactNode } from 'react';
import { post } from '../gateway/rest.ts';
import { Form, textIn } from '../parts/action.tsx';
import { useSession } from '../session.ts';

export function MemoryEditor({ memory, close }: { memory: MemoryEntry; close: () => void }): ReactNode {
  const { server } = useSession();
  const save = async (fields: FormData): Promise<void> => {
    const typed = {
      title: textIn(fields, 'title'),
      body: textIn(fields, 'body'),
      tags:
        textIn(fields, 'tags') === memory.tags.join(', ')
          ? memory.tags
          : textIn(fields, 'tags')
              .split(',')
              .map((tag) => tag.trim())
              .filter(Boolean),
      importance: Number(textIn(fields, 'importance')),
    };
    // A field that is not sent keeps its marks on what a player wrote.
    const before: Record<string, unknown> = { ...memory, body: memory.body.trim() };
    const changes = Object.entries(typed).filter(
      ([key, value]) => JSON.stringify(value) !== JSON.stringify(before[key]),
    );
    if (changes.length > 0)
      await post(`/servers/${server}/tools/memory_update`, { id: memory.id, ...Object.fromEntries(changes) });
    close();
  };
  return (
    <Form
      run={save}
      submit="Save"
      beside={
        <button type="button" onClick={close}>
          Cancel
        </button>
      }
    >
      <label>
        Title
        <input name="title" defaultValue={memory.title} maxLength={200} required autoFocus />
      </label>
      <label>
        Text
        <textarea name="body" defaultValue={memory.body} maxLength={8_000} rows={4} />
      </label>
      <div className="row">
        <label className="grow">
          Tags, with commas between
          <input name="tags" defaultValue={memory.tags.join(', ')} />
        </label>
        <label>
          Importance
          <input name="importance" type="number" min={1} max={5} defaultValue={memory.importance} required />
        </label>
      </div>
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
