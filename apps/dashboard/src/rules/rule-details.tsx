import type { ruleList, ToolOutput } from '@lodewright/tools';
import { type ReactNode, useState } from 'react';
import { Ago } from '../parts/clock.tsx';
import { Badge, Choice, Code } from '../parts/panel.tsx';
import { Revealed, type Texts } from '../parts/player-text.tsx';
import { Loaded } from '../parts/states.tsx';
import { count, some, spoken } from '../parts/wording.ts';
import { useRules } from './use-rules.ts';

type Firing = NonNullable<ToolOutput<typeof ruleList>['rules'][number]['firings']>[number];

function FiringRow({ firing, texts }: { firing: Firing; texts: Texts }): ReactNode {
  const { kind, player } = firing.event as { kind: string; player?: string };
  return (
    <li className="stack">
      <p className="facts">
        <Badge status={firing.status} />
        <span>
          {spoken(kind)} {player && <Revealed text={`for ${player}`} texts={texts} />}
        </span>
        <Ago at={firing.at} />
        <span>{some(firing.toolCalls, 'call')}</span>
        <span>version {firing.version}</span>
      </p>
      {firing.error && (
        <p className="note bad">
          <Revealed text={firing.error} texts={texts} />
        </p>
      )}
      {firing.logs.length > 0 && (
        <Code>
          <Revealed text={firing.logs.join('\n')} texts={texts} />
        </Code>
      )}
    </li>
  );
}

/** A rule's code in any of its versions, its state, and its last firings. */
export function RuleDetails({ name }: { name: string }): ReactNode {
  const [version, setVersion] = useState('');
  return (
    <Loaded reading={useRules({ name, version: Number(version) || undefined })}>
      {({ result: { rules }, texts }) =>
        rules.map(({ on, code = '', state, stateBytes = 0, versions = [], firings = [] }) => (
          <div className="stack" key={name}>
            <div className="row">
              <h3 className="grow">Triggers and code</h3>
              <Choice
                label="Version"
                value={version}
                onChange={setVersion}
                options={{
                  '': 'Current version',
                  ...Object.fromEntries(
                    versions.slice(1).map((each) => [each.version, `Version ${each.version}, ${each.at.slice(0, 10)}`]),
                  ),
                }}
              />
            </div>
            <Code>
              <Revealed text={JSON.stringify(on)} texts={texts} />
            </Code>
            <Code>
              <Revealed text={code} texts={texts} />
            </Code>
            <h3>State</h3>
            {state === undefined ? (
              <p className="soft">It has {count(stateBytes)} bytes, too many to show.</p>
            ) : (
              <Code>
                <Revealed text={JSON.stringify(state, null, 2)} texts={texts} />
              </Code>
            )}
            <h3>Last firings</h3>
            {firings.length === 0 && <p className="soft">None in the last week.</p>}
            <ul className="entries">
              {firings.map((firing, index) => (
                <FiringRow key={index} firing={firing} texts={texts} />
              ))}
            </ul>
          </div>
        ))
      }
    </Loaded>
  );
}
