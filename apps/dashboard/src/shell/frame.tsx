import { LogOut } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { useStream } from '../gateway/stream.ts';
import { Empty } from '../parts/states.tsx';
import { Approvals } from '../runs/approvals.tsx';
import { useHasRcon } from '../overview/servers.ts';
import { pagesFor } from './pages.ts';
import { linkTo, type Route } from '../route.ts';
import { SafetyNet } from './safety-net.tsx';
import { useSession } from '../session.ts';
import { Wordmark } from './sign-in.tsx';
import { signOut } from './signing-in.ts';
import { ThemeButton } from './theme.tsx';

const STREAM_WORDS = { connecting: 'Connecting', live: 'Live', reconnecting: 'Reconnecting' };

export function Frame({ route }: { route: Route }): ReactNode {
  const session = useSession();
  const { me, server } = session;
  const stream = useStream(server);
  const pages = pagesFor(session, useHasRcon(session.server));
  const page = pages.find(({ name }) => name === route.page);
  const title = page?.title ?? 'Not found';
  const heading = useRef<HTMLHeadingElement>(null);
  const shown = useRef(title);

  useEffect(() => {
    document.title = `${title} · ${server} · Lodewright`;
    // A screen reader hears of the new page, and Tab goes on from its top.
    if (shown.current !== title) heading.current?.focus();
    shown.current = title;
    document.querySelector('nav [aria-current]')?.scrollIntoView({ block: 'nearest', inline: 'center' });
  }, [title, server]);

  return (
    <div className="frame">
      <button className="skip" onClick={() => heading.current?.focus()}>
        Skip to the page
      </button>
      <header className="rail">
        <Wordmark />
        <nav aria-label="Pages">
          {pages.map(({ name, title, Icon }) => (
            <a key={name} href={linkTo(server, name)} aria-current={name === page?.name ? 'page' : undefined}>
              <Icon />
              {title}
            </a>
          ))}
        </nav>
        <div className="who">
          <span className="name" title={`Lodewright ${me.version}`}>
            <b>{me.name}</b>
            <small>{me.role} token</small>
          </span>
          <ThemeButton />
          <button className="icon" aria-label="Sign out" title="Sign out" onClick={signOut}>
            <LogOut />
          </button>
        </div>
      </header>
      <main>
        <div className="row heading">
          <h1 ref={heading} tabIndex={-1}>
            {title}
          </h1>
          {me.servers.length > 1 && (
            <select
              aria-label="Server"
              value={server}
              onChange={({ target }) => location.assign(linkTo(target.value, route.page))}
            >
              {me.servers.map((id) => (
                <option key={id}>{id}</option>
              ))}
            </select>
          )}
          <span className={`stream ${stream}`} role="status">
            {STREAM_WORDS[stream]}
          </span>
        </div>
        {stream === 'reconnecting' && (
          <p className="note warn">The gateway is out of reach, so this may be out of date. It catches up by itself.</p>
        )}
        <SafetyNet key={`${server} ${title}`}>
          <Approvals />
          {page ? (
            <page.Body id={route.id} />
          ) : (
            <Empty title="There is no such page for this token">Pick one from the menu.</Empty>
          )}
        </SafetyNet>
      </main>
    </div>
  );
}
