import type { SelfView } from '@lodewright/tools';
import { type ReactNode, useEffect, useState } from 'react';
import type { BotNews } from '../gateway/answers.ts';
import { useNews } from '../gateway/stream.ts';
import { BotMap } from '../map/lazy-map.ts';
import { Ago } from '../parts/clock.tsx';
import { Choice, Panel } from '../parts/panel.tsx';
import { Empty, Loading } from '../parts/states.tsx';
import { RunList } from '../runs/run-list.tsx';
import { useChosenBot } from './chosen-bot.ts';
import { Job } from './job.tsx';
import { Tasks } from './tasks.tsx';
import { Inventory, Vitals } from './vitals.tsx';

/** The state comes twice a second while the bot is in the game. */
const STALE_MS = 5_000;
const NOTICES_SHOWN = 5;

function useSelf(): SelfView | undefined {
  const [self, setSelf] = useState<SelfView>();
  const { is } = useChosenBot();
  useNews('bot-state', (state) => is(state.bot) && setSelf(state));
  useEffect(() => {
    const timer = setTimeout(() => setSelf(undefined), STALE_MS);
    return () => clearTimeout(timer);
  }, [self]);
  return self;
}

function Absent(): ReactNode {
  const { link } = useChosenBot();
  return (
    <Panel title="Vitals">
      {link && link.state !== 'connected' ? (
        <Empty title="The bot is not in the game">{link.message ?? 'It is joining.'}</Empty>
      ) : (
        <Loading />
      )}
    </Panel>
  );
}

function Notices(): ReactNode {
  const [notices, setNotices] = useState<BotNews[]>([]);
  const { is } = useChosenBot();
  useNews(
    'bot-event',
    (notice) => is(notice.bot) && setNotices((before) => [notice, ...before].slice(0, NOTICES_SHOWN)),
  );
  if (notices.length === 0) return null;
  return (
    <Panel title="It noticed">
      {notices.map(({ at, type, message }) => (
        <p key={`${at} ${type}`}>
          {message}{' '}
          <span className="soft">
            <Ago at={at} />
          </span>
        </p>
      ))}
    </Panel>
  );
}

function OneBot(): ReactNode {
  const self = useSelf();
  const { is } = useChosenBot();
  return (
    <>
      <div className="halves">
        <Job />
        <Tasks />
      </div>
      <div className="split">
        <BotMap isShown={is} />
        <div className="stack wide">
          {self ? <Vitals self={self} /> : <Absent />}
          {self && <Inventory self={self} />}
          <Notices />
        </div>
      </div>
    </>
  );
}

export function BotPage(): ReactNode {
  const { all, address, choose } = useChosenBot();
  const names = Object.fromEntries(all.map(({ name }) => [name, name]));
  return (
    <>
      {all.length > 1 && (
        <div className="row">
          <Choice label="Bot" value={address ?? all[0]?.name ?? ''} options={names} onChange={choose} />
        </div>
      )}
      <OneBot key={address} />
      <div className="halves">
        <Panel title="Chat brain" tools={<span className="facts">What it heard, and answered</span>}>
          <RunList
            query={{ mode: 'chat-brain', limit: 5 }}
            showsReplies
            empty={<Empty title="Nobody has spoken to the bot">Say its name in chat, or whisper to it.</Empty>}
          />
        </Panel>
        <Panel title="Game brain" tools={<span className="facts">Its attempts at tasks</span>}>
          <RunList
            query={{ mode: 'game-brain', limit: 5 }}
            showsReplies
            empty={<Empty title="It has had no task">Ask it in chat for something, such as a pickaxe.</Empty>}
          />
        </Panel>
      </div>
    </>
  );
}
