import type { ReactNode } from 'react';
import { post, signIn } from '../gateway/rest.ts';
import { Form, textIn } from '../parts/action.tsx';
import { Panel } from '../parts/panel.tsx';
import { Store, useStore } from '../parts/store.ts';
import { useSession } from '../session.ts';
import { type Created, NewSecret } from './new-secret.tsx';
import { ServerChoice, serversIn } from './server-choice.tsx';

/** The secret stays through a change of page or server, but not of sign-in, and is never written to the browser's storage. */
const unsaved = new Store<Created | undefined>(undefined);
signIn.subscribe(() => unsaved.set(undefined));

export function NewToken(): ReactNode {
  const { me } = useSession();
  const created = useStore(unsaved);
  const create = async (fields: FormData): Promise<void> => {
    const request = {
      name: textIn(fields, 'name'),
      role: textIn(fields, 'role'),
      servers: serversIn(fields),
      plainText: fields.has('plainText'),
    };
    unsaved.set(await post<Created>('/tokens', request));
  };
  if (created) return <NewSecret created={created} done={() => unsaved.set(undefined)} />;
  return (
    <Panel title="New token">
      <Form run={create} submit="Create">
        <label>
          Name
          <input name="name" required maxLength={64} autoComplete="off" placeholder="Shown in the audit log" />
        </label>
        <label>
          Role
          <select name="role">
            <option value="viewer">Viewer: only reads</option>
            <option value="operator">Operator: runs and every tool</option>
            <option value="admin">Admin: also tokens and files</option>
          </select>
        </label>
        <ServerChoice servers={me.servers} />
        <label className="check">
          <input type="checkbox" name="plainText" /> Show it players' text in place of tags. Not for a model.
        </label>
      </Form>
    </Panel>
  );
}
