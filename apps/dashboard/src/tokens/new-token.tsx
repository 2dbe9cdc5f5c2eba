import { type ReactNode, useState } from 'react';
import { post } from '../gateway/rest.ts';
import { Form, textIn } from '../parts/action.tsx';
import { Panel } from '../parts/panel.tsx';
import { useSession } from '../session.ts';
import { ServerChoice, serversIn } from './server-choice.tsx';

export function NewToken(): ReactNode {
  const { me } = useSession();
  const [secret, setSecret] = useState<string>();
  const create = async (fields: FormData): Promise<void> => {
    const request = {
      name: textIn(fields, 'name'),
      role: textIn(fields, 'role'),
      servers: serversIn(fields),
      plainText: fields.has('plainText'),
    };
    setSecret((await post<{ token: string }>('/tokens', request)).token);
  };
  if (secret) {
    return (
      <Panel title="New token">
        <p className="note good">Copy it now. It is not shown again.</p>
        <input aria-label="The new token" readOnly autoFocus value={secret} onFocus={({ target }) => target.select()} />
        <div className="row end">
          <button onClick={() => setSecret(undefined)}>Done</button>
        </div>
      </Panel>
    );
  }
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
