import { type ReactNode, useEffect, useState } from 'react';
import type { Me } from '../gateway/answers.ts';
import { useKept } from '../gateway/kept.ts';
import { forgetAll, useRead } from '../gateway/reading.ts';
import { signIn } from '../gateway/rest.ts';
import { Notices, notify } from '../parts/notices.tsx';
import { Empty, Loaded, Loading } from '../parts/states.tsx';
import { Consent, consentIn } from './consent.tsx';
import { Frame } from './frame.tsx';
import { linkTo, routeOf, useHash } from '../route.ts';
import { SessionContext, sessionOf } from '../session.ts';
import { Porch, SignInForm } from './sign-in.tsx';
import { codeIn, redeem, signOut } from './signing-in.ts';

signIn.subscribe(forgetAll);

function NoServer({ servers, page }: { servers: string[]; page: string }): ReactNode {
  if (servers.length === 0)
    return <Empty title="This token has no server">The servers that it is limited to are not in the settings.</Empty>;
  return (
    <>
      <h1>No such server</h1>
      <p>The address names a server that does not exist, or that this token may not use. It can use:</p>
      <ul className="chips">
        {servers.map((id) => (
          <li key={id}>
            <a href={linkTo(id, page)}>{id}</a>
          </li>
        ))}
      </ul>
    </>
  );
}

function SignedIn({ hash }: { hash: string }): ReactNode {
  const reading = useRead<Me>('/me');
  const me = reading.data;
  const route = routeOf(hash);
  const server = me?.servers.find((id) => id === route.server || !route.server);
  const consent = consentIn(hash);
  if (me && consent) return <Consent key={consent} id={consent} me={me} />;
  if (me && server) {
    return (
      <SessionContext value={sessionOf(me, server)}>
        <Frame route={route} />
      </SessionContext>
    );
  }
  return (
    <Porch>
      <Loaded reading={reading}>{({ servers }) => <NoServer servers={servers} page={route.page} />}</Loaded>
      {!reading.isLoading && <button onClick={signOut}>Sign out</button>}
    </Porch>
  );
}

export function App(): ReactNode {
  const hash = useHash();
  const secret = useKept(signIn);
  const [isRedeeming, setRedeeming] = useState(false);
  const [fault, setFault] = useState<string>();

  useEffect(() => {
    // Another site's window can keep hold of the page at this address, so it shows nothing but a consent.
    if (location.search === '?consent' && !consentIn(location.hash)) return location.replace(`./${location.hash}`);
    const code = codeIn(location.hash);
    if (!code) return;
    setRedeeming(true);
    location.replace('#/');
    void redeem(code)
      .catch(({ message }: Error) =>
        signIn.get() ? notify('You are still signed in as before.', message) : setFault(message),
      )
      .finally(() => setRedeeming(false));
  }, [hash]);
  useEffect(
    () =>
      secret
        ? () => setFault('You are signed out. To sign in again, you need a new link or a token that is not revoked.')
        : undefined,
    [secret],
  );

  if (isRedeeming || codeIn(hash)) {
    return (
      <Porch>
        <Loading />
      </Porch>
    );
  }
  return (
    <>
      {secret ? <SignedIn key={secret} hash={hash} /> : <SignInForm notice={fault} />}
      <Notices />
    </>
  );
}
