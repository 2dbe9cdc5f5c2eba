import type { getHistory, ToolOutput } from '@lodewright/tools';
import type { ReactNode } from 'react';
import { PlaceLink } from '../map/place-link.tsx';
import { Revealed, type Texts, Untrusted } from '../parts/player-text.tsx';
import { Tally } from '../parts/tally.tsx';
import { duration, some, spoken } from '../parts/wording.ts';

type Event = ToolOutput<typeof getHistory>['events'][number];

const MODERATED = {
  kick: 'kicked',
  ban: 'banned',
  pardon: 'pardoned',
  whitelist: 'put on the whitelist',
  unwhitelist: 'taken off the whitelist',
};

/** What follows the player's name, if there is one. It may hold tags. */
const WORDS: Record<Event['kind'], (event: Event) => string> = {
  player_joined: () => 'joined',
  player_left: () => 'left',
  player_died: () => 'died',
  player_chat: ({ text = '' }) => `said ${text}`,
  advancement: ({ title = '' }) => `made the advancement ${title}`,
  dimension_changed: ({ from = '' }) => `came from ${spoken(from)}`,
  dusk: () => 'Night fell',
  dawn: () => 'Day broke',
  server_started: () => 'The server started',
  server_stopped: () => 'The server stopped',
  lag: ({ behindMs = 0 }) => `The server fell ${duration(behindMs)} behind`,
  edit: ({ edit }) =>
    edit
      ? `used ${spoken(edit.tool)} on ${some(edit.blocks, 'block')}${edit.status === 'done' ? '' : ` (${edit.status})`}`
      : '',
  moderation: ({ action, by = 'somebody' }) => `was ${action ? MODERATED[action] : 'moderated'} by ${by}`,
};

export function HistoryEvent({ event, texts }: { event: Event; texts: Texts }): ReactNode {
  const { kind, at, proved, position, inventory, message } = event;
  const who = kind === 'edit' ? (event.by ?? event.player) : event.player;
  return (
    <li>
      <div className="row top">
        <p className="grow what">
          {who && (
            <b>
              <Revealed text={who} texts={texts} />{' '}
            </b>
          )}
          <Revealed text={WORDS[kind](event)} texts={texts} />{' '}
          {message && <Untrusted>{texts[message] ?? message}</Untrusted>}
        </p>
        <p className="facts">
          {!proved && who && <span title="Only the log reports it, and a line there can be forged">log only</span>}
          {position && <PlaceLink place={position} texts={texts} />}
          <time dateTime={at}>{new Date(at).toLocaleString([], { dateStyle: 'medium', timeStyle: 'medium' })}</time>
        </p>
      </div>
      {inventory && <Tally label="They carried" of={inventory} texts={texts} />}
    </li>
  );
}
