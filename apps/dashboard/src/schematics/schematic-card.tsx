import type { SchematicDetails, SchematicFile } from '@lodewright/contracts';
import type { ReactNode } from 'react';
import { useRead } from '../gateway/reading.ts';
import { rest, send, withQuery } from '../gateway/rest.ts';
import { Action } from '../parts/action.tsx';
import { Untrusted } from '../parts/player-text.tsx';
import { Loaded } from '../parts/states.tsx';
import { count, position, some, spoken, visible } from '../parts/wording.ts';
import { useSession } from '../session.ts';

async function download(path: string, name: string): Promise<void> {
  const href = URL.createObjectURL(await (await send('GET', `${path}/file`)).blob());
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

function Contents({ size, blocks, format, materials, leftOut }: SchematicDetails): ReactNode {
  return (
    <>
      <p className="facts">
        <span>
          {size.x} × {size.y} × {size.z}
        </span>
        <span>{some(blocks, 'block')}</span>
        <span>{format}</span>
      </p>
      <details>
        <summary>{some(materials.length, 'material')}</summary>
        <ul tabIndex={0}>
          {materials.map(({ block, count: number }) => (
            <li key={block}>
              {count(number)} {spoken(block)}
            </li>
          ))}
        </ul>
      </details>
      {leftOut.length > 0 && (
        <details>
          <summary>{some(leftOut.length, 'thing')} that this server would leave out</summary>
          <ul tabIndex={0}>
            {leftOut.map((loss, index) => (
              <li key={index}>
                {count(loss.count)} <Untrusted>{loss.what}</Untrusted> at {position(loss.position)}. {loss.why}
              </li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}

export function SchematicCard({ file, path }: { file: SchematicFile; path: string }): ReactNode {
  const { isOperator } = useSession();
  // The time makes a file that was overwritten a new one to the cache.
  const dated = (route: string): string => withQuery(route, { at: file.modifiedAt });
  const details = useRead<SchematicDetails>(dated(path), 0);
  const picture = useRead<{ png: string }>(details.data ? dated(`${path}/picture`) : null, 0);
  return (
    <li className="stack">
      {details.data && (
        <Loaded reading={picture}>
          {({ png }) => <img src={`data:image/png;base64,${png}`} alt="The build, from the south-east" />}
        </Loaded>
      )}
      <h3>
        <bdi>{visible(file.name)}</bdi>
      </h3>
      <Loaded reading={details}>{(contents) => <Contents {...contents} />}</Loaded>
      {isOperator && (
        <div className="row">
          <Action run={() => download(path, file.name)}>Download</Action>
          <Action confirm="Delete for good" run={() => rest('DELETE', path)}>
            Delete
          </Action>
        </div>
      )}
    </li>
  );
}
