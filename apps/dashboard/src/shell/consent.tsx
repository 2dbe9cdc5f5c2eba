import type { ReactNode } from 'react';
import type { Me } from '../gateway/answers.ts';
import { useRead } from '../gateway/reading.ts';
import { post } from '../gateway/rest.ts';
import { Action, Form, textIn } from '../parts/action.tsx';
import { Loaded } from '../parts/states.tsx';
import { ServerChoice, serversIn } from '../tokens/server-choice.tsx';
import { Porch } from './sign-in.tsx';
import { signOut } from './signing-in.ts';

export const consentIn = (hash: string): string | undefined => /^#consent=([\da-f-]{36})$/.exec(hash)?.[1];

/** Where an admin answers an MCP client that asks for a token by OAuth. */
export function Consent({ id, me }: { id: string; me: Me }): ReactNode {
  const reading = useRead<{ client: string; returnsTo: string }>(`/consents/${id}`, 0);
  const answer = async (verb: string, grant?: object): Promise<void> => {
    location.assign((await post<{ redirect: string }>(`/consents/${id}/${verb}`, grant)).redirect);
    // Stays busy while the browser leaves. Read again, the request would be gone.
    await new Promise(() => undefined);
  };
  return (
    <Porch>
      <h1>Connect a client</h1>
      <Loaded reading={reading}>
        {({ client, returnsTo }) => (
          <Form
            submit="Allow"
            run={(fields) => answer('approve', { role: textIn(fields, 'role'), servers: serversIn(fields) })}
            beside={<Action run={() => answer('deny')}>Deny</Action>}
          >
            <p>
              A client that calls itself <b>{client}</b> asks to use your servers through MCP. Its token goes to{' '}
              <b>{returnsTo}</b>.
            </p>
            <p className="note warn">Allow it only if you have just added it there. The Tokens page revokes it.</p>
            <label>
              Role
              <select name="role">
                <option value="viewer">Viewer: only reads</option>
                <option value="operator">Operator: every tool</option>
              </select>
            </label>
            <ServerChoice servers={me.servers} />
          </Form>
        )}
      </Loaded>
      {!reading.data && !reading.isLoading && <button onClick={signOut}>Sign out</button>}
    </Porch>
  );
}
