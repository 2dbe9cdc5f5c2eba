import type { ReactNode } from 'react';
import { Form, textIn } from '../parts/action.tsx';
import mark from './mark.svg';
import { signInWith } from './signing-in.ts';

export function Wordmark(): ReactNode {
  return (
    <span className="wordmark">
      <img src={mark} alt="" width={32} height={32} />
      Lodewright
    </span>
  );
}

/** What is shown before anybody is signed in. */
export function Porch({ children }: { children: ReactNode }): ReactNode {
  return (
    <main className="porch">
      <div className="panel stack">
        <Wordmark />
        {children}
      </div>
    </main>
  );
}

export function SignInForm({ notice }: { notice: string | undefined }): ReactNode {
  return (
    <Porch>
      <h1>Sign in</h1>
      {notice && (
        <p className="note warn" role="status">
          {notice}
        </p>
      )}
      <p className="soft">
        Open the link that <code>lodewright dashboard</code> prints, or paste a token. The first one is in{' '}
        <code>connection.json</code>, in the data folder.
      </p>
      <Form submit="Sign in" run={(fields) => signInWith(textIn(fields, 'token'))}>
        <label>
          Token or link
          <input name="token" type="password" required autoFocus autoComplete="off" placeholder="lw_…" />
        </label>
      </Form>
    </Porch>
  );
}
