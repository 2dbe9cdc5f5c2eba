import type { Condition, GoalEntry, Page } from '@lodewright/contracts';
import { type ReactNode, useState } from 'react';
import { usePaged } from '../gateway/reading.ts';
import { Badge, Choice, Panel } from '../parts/panel.tsx';
import { Stored, Who } from '../parts/player-text.tsx';
import { Empty, Listing } from '../parts/states.tsx';
import { position, spoken } from '../parts/wording.ts';
import { useSession } from '../session.ts';

const MAX_INDENT = 6;

function inWords(condition: Condition | string): string {
  if (typeof condition === 'string') return condition;
  const { has, at, block, all, any } = condition;
  if (has) return `${has.player ?? 'the bot'} has ${has.count} ${spoken(has.item)}`;
  if (at) return `${at.player ?? 'the bot'} is within ${at.radius} of ${position(at)}`;
  if (block) return `${position(block)} is ${spoken(block.is)}`;
  return `(${(all ?? any ?? []).map(inWords).join(all ? ' and ' : ' or ')})`;
}

function Goal({ goal }: { goal: GoalEntry }): ReactNode {
  const doneWhen = goal.doneWhen as Condition | string | null;
  return (
    <li
      aria-level={goal.depth + 1}
      className={goal.depth > 0 ? 'under' : undefined}
      style={{ marginLeft: Math.min(goal.depth, MAX_INDENT) * 16 }}
    >
      <div className="row top">
        <b className="grow">
          <Stored text={goal.title} of={goal} />
        </b>
        {goal.isNext && <Badge status="next" />}
        <Badge status={goal.status === 'pending' ? 'open' : goal.status}>{goal.status}</Badge>
      </div>
      {doneWhen && (
        <p className="soft">
          Done when <Stored text={inWords(doneWhen)} of={goal} />
        </p>
      )}
      {goal.outcome && (
        <p>
          <Stored text={goal.outcome} of={goal} />
        </p>
      )}
      <p className="facts">
        <Who principal={goal.owner} />
        <span>trust: {goal.trust}</span>
      </p>
    </li>
  );
}

export function GoalTree(): ReactNode {
  const { server } = useSession();
  const [finished, setFinished] = useState('false');
  const paged = usePaged<Page<GoalEntry>>(`/servers/${server}/goals?finished=${finished}`, 5_000);
  return (
    <Panel
      title="Goals"
      tools={
        <Choice label="Which goals" value={finished} options={{ false: 'Open', true: 'All' }} onChange={setFinished} />
      }
    >
      <Listing
        paged={paged}
        empty={<Empty title="No goals">The agent keeps goals for work that outlasts one prompt.</Empty>}
      >
        {(goals) => (
          <ul className="goals">
            {goals.map((goal) => (
              <Goal key={goal.id} goal={goal} />
            ))}
          </ul>
        )}
      </Listing>
    </Panel>
  );
}
