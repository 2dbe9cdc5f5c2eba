import type { ruleList, ruleUpdate, ToolInput, ToolOutput } from '@lodewright/tools';
import type { ReactNode } from 'react';
import { callTool } from '../gateway/tool-calls.ts';
import { Action } from '../parts/action.tsx';
import { Ago } from '../parts/clock.tsx';
import { Badge, Panel } from '../parts/panel.tsx';
import { Revealed, type Texts } from '../parts/player-text.tsx';
import { Empty, Loaded } from '../parts/states.tsx';
import { count, some } from '../parts/wording.ts';
import { useFilter } from '../route.ts';
import { useSession } from '../session.ts';
import { RuleDetails } from './rule-details.tsx';
import { useRules } from './use-rules.ts';

type Rule = ToolOutput<typeof ruleList>['rules'][number];

const SKIPS = { stale: 'too late', rate: 'too many', unproved: 'only in the log' };

/** A vote winner's is a tag, which means nothing to the next call. */
const nameOf = ({ name }: Rule, texts: Texts): string => texts[name] ?? name;

function RuleRow({ rule, texts, reread }: { rule: Rule; texts: Texts; reread: () => Promise<unknown> }): ReactNode {
  const { server } = useSession();
  const [open, setOpen] = useFilter('rule');
  const { enabled, author, fired, failed, skipped, lastFiredAt, stoppedBecause } = rule;
  const name = nameOf(rule, texts);
  const update = (changes: Partial<ToolInput<typeof ruleUpdate>>) => () =>
    callTool<typeof ruleUpdate>(server, 'rule_update', { name, ...changes }).finally(() => void reread());
  return (
    <li className="stack">
      <div className="row">
        <b className="grow">
          <Revealed text={rule.name} texts={texts} />{' '}
          <Badge status={enabled ? 'ok' : stoppedBecause ? 'failed' : 'off'}>{enabled ? 'on' : 'off'}</Badge>
        </b>
        <button aria-expanded={open === name} onClick={() => setOpen(open === name ? '' : name)}>
          Details
        </button>
        <Action key={String(enabled)} run={update({ enabled: !enabled })}>
          {enabled ? 'Switch off' : 'Switch on'}
        </Action>
        <Action tone="danger" confirm="Delete it, its state and its scores" run={update({ remove: true })}>
          Delete
        </Action>
      </div>
      <p>
        <Revealed text={rule.summary} texts={texts} />
      </p>
      {stoppedBecause && (
        <p className="note warn">
          <Revealed text={stoppedBecause} texts={texts} />
        </p>
      )}
      <p className="facts">
        <span>
          by <Revealed text={author.name} texts={texts} />
          {author.role !== author.name && ` (${author.role.replace('-', ' ')})`}
        </span>
        <span>fired {some(fired, 'time')}</span>
        {lastFiredAt && (
          <span>
            last <Ago at={lastFiredAt} />
          </span>
        )}
        {failed > 0 && <span>{count(failed)} failed</span>}
        {Object.entries(skipped).map(
          ([why, times]) =>
            times > 0 && (
              <span key={why}>
                {count(times)} skipped as {SKIPS[why as keyof typeof SKIPS]}
              </span>
            ),
        )}
      </p>
      {open === name && <RuleDetails key={rule.version} name={name} />}
    </li>
  );
}

export function RulesPage(): ReactNode {
  const reading = useRules({});
  return (
    <Panel title="Standing rules">
      <Loaded reading={reading}>
        {({ result: { rules }, texts }) =>
          rules.length === 0 ? (
            <Empty title="No rules yet">
              Ask the agent for what should keep happening, such as “welcome new players with a kit”.
            </Empty>
          ) : (
            <ul className="entries">
              {rules.map((rule) => (
                <RuleRow key={nameOf(rule, texts)} rule={rule} texts={texts} reread={reading.mutate} />
              ))}
            </ul>
          )
        }
      </Loaded>
    </Panel>
  );
}
