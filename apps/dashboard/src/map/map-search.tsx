import type { MemoryEntry, Page } from '@lodewright/contracts';
import { type ReactNode, useState } from 'react';
import { useRead } from '../gateway/reading.ts';
import { withQuery } from '../gateway/rest.ts';
import { SearchBox } from '../parts/search-box.tsx';
import { useSettled } from '../parts/settled.ts';
import { count, spoken } from '../parts/wording.ts';
import { useSession } from '../session.ts';
import { dimensionName, inWorld } from './address.ts';
import { MarkTitle, Swatch } from './mark-card.tsx';
import { LAYERS, type Mark } from './marks.ts';

const SHOWN = 8;
/** x and z, or x, y and z. */
const COORDINATES = /^(-?\d+)(?:\.\d*)?[ ,]+(?:(-?\d+)(?:\.\d*)?[ ,]+)?(-?\d+)(?:\.\d*)?$/;

/** The map holds only the places nearest to the view, so the rest are asked for. */
function useRemembered(query: string): Mark[] {
  const { server } = useSession();
  const settled = useSettled(query);
  const { data } = useRead<Page<MemoryEntry>>(
    settled ? withQuery(`/servers/${server}/memories`, { query: settled }) : null,
    0,
  );
  return (settled === query ? (data?.items ?? []) : []).flatMap(({ id, title, trust, quotes, place }) =>
    place
      ? {
          key: `memory ${id}`,
          layer: 'areas',
          title,
          isPlayerText: trust !== 'operator' || quotes.length > 0,
          dimension: place.dimension,
          point: place,
        }
      : [],
  );
}

function matching(marks: Mark[], query: string): Mark[] {
  const words = spoken(query.toLowerCase()).split(/\s+/);
  const textOf = ({ title, detail = '', layer, box }: Mark): string =>
    spoken(`${title} ${detail} ${LAYERS[layer].noun} ${layer === 'areas' && box ? 'area' : ''}`.toLowerCase());
  const isNamed = ({ title }: Mark): number => Number(spoken(title.toLowerCase()) === words.join(' '));
  return marks
    .filter((mark) => words.every((word) => textOf(mark).includes(word)))
    .sort((a, b) => isNamed(b) - isNamed(a));
}

export function MapSearch(props: { marks: Mark[]; dimension: string; onPick: (mark: Mark) => void }): ReactNode {
  const [typed, setTyped] = useState('');
  const query = typed.trim();
  const [, x, y = '64', z] = COORDINATES.exec(query) ?? [];
  const remembered = useRemembered(x ? '' : query).filter(({ key }) => !props.marks.some((mark) => mark.key === key));
  const point = { x: inWorld(Number(x)), y: Number(y), z: inWorld(Number(z)) };
  const found: Mark[] = x
    ? [{ key: 'typed', layer: 'areas', title: `x ${point.x}, z ${point.z}`, dimension: props.dimension, point }]
    : [...matching(props.marks, query), ...remembered];
  const pick = (mark: Mark | undefined): void => {
    if (!mark || !query) return;
    setTyped('');
    props.onPick(mark);
  };
  return (
    <form
      className="map-search grow"
      role="search"
      onKeyDown={({ key }) => key === 'Escape' && setTyped('')}
      onSubmit={(event) => {
        event.preventDefault();
        pick(found[0]);
      }}
    >
      <SearchBox
        label="Search the map"
        placeholder="Find a player, place, death… or x, z"
        maxLength={200}
        value={typed}
        onChange={setTyped}
      />
      {query && (
        <div className="found">
          <ul aria-label="Found">
            {found.slice(0, SHOWN).map((mark) => (
              <li key={mark.key}>
                <button type="button" className="bare" onClick={() => pick(mark)}>
                  <Swatch layer={mark.layer} />
                  <span className="grow line">
                    <MarkTitle mark={mark} />
                  </span>
                  <small>
                    {Math.floor(mark.point.x)}, {Math.floor(mark.point.z)} in {dimensionName(mark.dimension)}
                  </small>
                </button>
              </li>
            ))}
          </ul>
          <p className="facts" role="status">
            {found.length === 0 && 'Nothing on the map has those words.'}
            {found.length > SHOWN && `${count(found.length - SHOWN)} more. Add a word to narrow it.`}
          </p>
        </div>
      )}
    </form>
  );
}
