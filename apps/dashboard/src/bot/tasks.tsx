import type { Page } from '@lodewright/contracts';
import { Square } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Task } from '../gateway/answers.ts';
import { useRead } from '../gateway/reading.ts';
import { post } from '../gateway/rest.ts';
import { Action } from '../parts/action.tsx';
import { Ago } from '../parts/clock.tsx';
import { Badge, Panel } from '../parts/panel.tsx';
import { speaksForPlayer, Untrusted, Who } from '../parts/player-text.tsx';
import { Empty, Loaded } from '../parts/states.tsx';
import { visible } from '../parts/wording.ts';
import { linkTo } from '../route.ts';
import { useSession } from '../session.ts';
import { useChosenBot } from './chosen-bot.ts';

function TaskRow({
  task: { id, title, principal, status, run, createdAt },
  place,
}: {
  task: Task;
  place: number;
}): ReactNode {
  const { server, isOperator } = useSession();
  const words = speaksForPlayer(principal) ? <Untrusted>{title}</Untrusted> : visible(title);
  return (
    <li className="row">
      <div className="grow">
        <b>{title ? words : <i className="soft">Only operators can read it</i>}</b>
        <p className="facts">
          <Badge status={status}>{status === 'queued' ? `number ${place} in the queue` : status}</Badge>
          <span>
            for <Who principal={principal} />
          </span>
          <Ago at={createdAt} />
          {run && <a href={linkTo(server, 'runs', run)}>Its steps</a>}
        </p>
      </div>
      {isOperator && (
        <Action tone="danger" run={() => post(`/servers/${server}/bot/tasks/stop`, { id })}>
          <Square /> Stop task
        </Action>
      )}
    </li>
  );
}

/** What players have asked of the companion. A task is here from the asking to its end, also between its jobs. */
export function Tasks(): ReactNode {
  const { server } = useSession();
  const { address } = useChosenBot();
  const isIts = ({ principal }: Task): boolean => principal.bot === address;
  return (
    <Panel title="Tasks">
      <Loaded reading={useRead<Page<Task>>(`/servers/${server}/bot/tasks`)}>
        {({ items }) =>
          !items.some(isIts) ? (
            <Empty title="No task waits">What players ask of the bot in chat queues here.</Empty>
          ) : (
            <ol className="entries tasks" tabIndex={0}>
              {items.filter(isIts).map((task, index) => (
                <TaskRow key={task.id} task={task} place={index + 1} />
              ))}
            </ol>
          )
        }
      </Loaded>
    </Panel>
  );
}
