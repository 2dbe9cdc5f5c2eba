import type { Condition, GoalEntry, Page } from '@lodewright/contracts';
import { Fragment, type ReactNode } from 'react';
import { usePaged } from '../gateway/reading.ts';
import { post } from '../gateway/rest.ts';
import { Action } from '../parts/action.tsx';
import { Badge, Choice, Panel } from '../parts/panel.tsx';
import { Authors, Name, Stored } from '../parts/player-text.tsx';
import { Empty, Listing } from '../parts/states.tsx';
import { spoken, visible, whereabouts } from '../parts/wording.ts';
import { useFilter } from '../route.ts';
import { useSession } from '../session.ts';

const MAX_INDENT = 6;
const WHICH = { open: 'Open', all: 'All' };

/** Outcomes that no model or player has had a hand in. */
const OWN_OUTCOMES = ['It was stopped.', 'It was cut off too often.', 'This was not checked against the world.'];

/** The wording is ours, and only the names in it are the writer's. */
function InWords({ condition: { has, at, block, all, any } }: { condition: Condition }): ReactNode {
  const who = (player: string | undefined): ReactNode => (player === undefined ? 'the bot' : <Name>{player}</Name>);
  if (has)
    return (
      <>
        {who(has.player)} has {has.count} {visible(spoken(has.item))}
      </>
    );
  if (at)
    return (
      <>
        {who(at.player)} is within {at.radius} of {whereabouts(at)}
      </>
    );
  if (block) return `the block at ${whereabouts(block)} is ${visible(spoken(block.is))}`;
  const parts = (all ?? any ?? []).map((part, index) => (
    <Fragment key={index}>
      {index > 0 && (all ? ' and ' : ' or ')}
      <InWords condition={part} />
    </Fragment>
  ));
  return <>({parts})</>;
}

function Goal({ goal }: { goal: GoalEntry }): ReactNode {
  const { server, isOperator } = useSession();
  const doneWhen = goal.doneWhen as Condition | string | null;
  const clear = (): Promise<unknown> => post(`/servers/${server}/tools/goal_update`, { id: goal.id, doneWhen: null });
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
        <div className="row condition">
          <p className="soft grow">
            Done when{' '}
            {typeof doneWhen === 'string' ? <Stored text={doneWhen} of={goal} /> : <InWords condition={doneWhen} />}
          </p>
          {isOperator && ['pending', 'active', 'blocked'].includes(goal.status) && (
            <Action confirm="Clear the condition" run={clear}>
              Clear
            </Action>
          )}
        </div>
      )}
      {goal.outcome && (
        <p>{OWN_OUTCOMES.includes(goal.outcome) ? goal.outcome : <Stored text={goal.outcome} of={goal} />}</p>
      )}
      <p className="facts">
        <Authors of={goal} />
        <span>trust: {goal.trust}</span>
      </p>
    </li>
  );
}

export function GoalTree(): ReactNode {
  const { server } = useSession();
  const [which, setWhich] = useFilter('goals', WHICH);
  const paged = usePaged<Page<GoalEntry>>(`/servers/${server}/goals?finished=${which === 'all'}`);
  return (
    <Panel title="Goals" tools={<Choice label="Which goals" value={which} options={WHICH} onChange={setWhich} />}>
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
