import { SendHorizontal } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Players } from '../gateway/answers.ts';
import { useRead } from '../gateway/reading.ts';
import { post } from '../gateway/rest.ts';
import { Form, textIn } from '../parts/action.tsx';
import { useDraft } from '../parts/drafts.ts';
import { Choice } from '../parts/panel.tsx';
import { linkTo } from '../route.ts';
import { useSession } from '../session.ts';
import { PromptBox } from './prompt-box.tsx';

const MODES = { api: "By the model's API", mcp: 'By Claude Code', code: 'By Claude Code, with files' };

export function Composer(): ReactNode {
  const { server } = useSession();
  const [prompt = '', setPrompt] = useDraft<string>(`prompt ${server}`);
  const [mode, setMode] = useState('api');
  const [player, setPlayer] = useState('');
  const online = useRead<Players>(`/servers/${server}/players`, 15_000).data?.items.map(({ name }) => name) ?? [];
  const players = Object.fromEntries([...online, player].map((name) => [name, `As ${name}`]));

  const start = async (fields: FormData): Promise<void> => {
    const request = {
      prompt,
      mode,
      player: player || undefined,
      directory: textIn(fields, 'directory') || undefined,
    };
    const { id } = await post<{ id: string }>(`/servers/${server}/runs`, request);
    setPrompt(undefined);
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
        <PromptBox
          label="Prompt"
          placeholder="Tell the agent what to do, such as: build a small watchtower at spawn"
          value={prompt}
          onChange={setPrompt}
        />
      </Form>
    </div>
  );
}
