import { type ReactNode, useRef } from 'react';
import { CopyButton } from '../parts/copy-button.tsx';
import { Panel } from '../parts/panel.tsx';
import { SteadyButton } from '../parts/steady-button.tsx';

export interface Created {
  name: string;
  token: string;
}

export function NewSecret({ created: { name, token }, done }: { created: Created; done: () => void }): ReactNode {
  const field = useRef<HTMLInputElement>(null);
  return (
    <Panel title="New token">
      <p className="note good">
        This is the secret of <b>{name}</b>. Copy it now: after Done or a reload, it is not shown again.
      </p>
      <input
        ref={field}
        aria-label="The new token"
        readOnly
        autoFocus
        value={token}
        onFocus={({ target }) => target.select()}
      />
      <div className="row end">
        <SteadyButton onClick={done}>Done</SteadyButton>
        <CopyButton field={field} />
      </div>
    </Panel>
  );
}
