import { SendHorizontal } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Players } from '../gateway/answers.ts';
import { useRead } from '../gateway/reading.ts';
import { post } from '../gateway/rest.ts';
import { Form, textIn } from '../parts/action.tsx';
import { Choice } from '../parts/panel.tsx';
import { linkTo } from '../route.ts';
import { useSession } from '../session.ts';

const MODES = { api: "By the model's API", mcp: 'By Claude Code', code: 'By Claude Code, with files' };

export function Composer(): ReactNode {
  const { server } = useSession();
  const [mode, setMode] = useState('api');
  const [player, setPlayer] = useState('');
  const online = useRead<Players>(`/servers/${server}/players`, 15_000).data?.items.map(({ name }) => name) ?? [];
  const players = Object.fromEntries([...online, player].map((name) => [name, `As ${name}`]));

  const start = async (fields: FormData, form: HTMLFormElement): Promise<void> => {
    const request = {
      prompt: textIn(fields, 'prompt'),
      mode,
      player: player || undefined,
      directory: textIn(fields, 'directory') || undefined,
    };
    const { id } = await post<{ id: string }>(`/servers/${server}/runs`, request);
    const box = form.querySelector('textarea');
    if (box) box.value = '';
    location.assign(linkTo(server, 'runs', id));
  };

  return (
    <div className="panel composer">
      <Form
        run={start}
        submit={
          <>
            Send <SendHorizontal />
          </>
        }
        beside={
          <>
            <Choice label="Mode" value={mode} options={MODES} onChange={setMode} />
            {mode === 'code' && (
              <input name="directory" aria-label="Directory" placeholder="Directory, such as plugins" required />
            )}
            <Choice
              label='The player that "me" means'
              value={player}
              options={{ ...players, '': 'As no player' }}
              onChange={setPlayer}
            />
            <span className="grow facts hint">Enter sends. Shift and Enter starts a line.</span>
          </>
        }
      >
        <textarea
          name="prompt"
          aria-label="Prompt"
          placeholder="Tell the agent what to do, such as: build a small watchtower at spawn"
          rows={2}
          maxLength={32_767}
          required
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
            event.preventDefault();
            event.currentTarget.form?.requestSubmit();
          }}
        />
      </Form>
    </div>
  );
}
