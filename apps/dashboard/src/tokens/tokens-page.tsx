import type { Page } from '@lodewright/contracts';
import type { ReactNode } from 'react';
import type { Token } from '../gateway/answers.ts';
import { usePaged } from '../gateway/reading.ts';
import { rest } from '../gateway/rest.ts';
import { Action } from '../parts/action.tsx';
import { Ago } from '../parts/clock.tsx';
import { Badge, Panel } from '../parts/panel.tsx';
import { Empty, Listing } from '../parts/states.tsx';
import { useSession } from '../session.ts';
import { NewToken } from './new-token.tsx';

function TokenRow({ token }: { token: Token }): ReactNode {
  const isOwn = useSession().me.id === token.id;
  return (
    <li className="row">
      <div className="grow">
        <b>{token.name}</b> {isOwn && <Badge status="own">you</Badge>}
        <p className="facts">
          <span>{token.role}</span>
          <span>{token.servers?.join(', ') ?? 'every server'}</span>
          {token.plainText && <span>plain text</span>}
          <span>
            made <Ago at={token.createdAt} />
          </span>
          <span>
            {token.lastUsedAt ? (
              <>
                last used <Ago at={token.lastUsedAt} />
              </>
            ) : (
              'no use on record'
            )}
          </span>
          <code>{token.id}</code>
        </p>
      </div>
      {token.revokedAt ? (
        <Badge status="revoked" />
      ) : (
        <Action
          confirm={isOwn ? 'Revoke, and sign out' : 'Revoke for good'}
          run={() => rest('DELETE', `/tokens/${token.id}`)}
        >
          Revoke
        </Action>
      )}
    </li>
  );
}

export function TokensPage(): ReactNode {
  return (
    <div className="split side-first">
      <Panel title="Who has access">
        <Listing paged={usePaged<Page<Token>>('/tokens?limit=25&order=newest')} empty={<Empty title="No tokens" />}>
          {(tokens) => (
            <ul className="entries">
              {tokens.map((token) => (
                <TokenRow key={token.id} token={token} />
              ))}
            </ul>
          )}
        </Listing>
      </Panel>
      <NewToken />
    </div>
  );
}
