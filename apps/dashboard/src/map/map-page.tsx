import { type Map as LeafletMap, rectangle } from 'leaflet';
import { Maximize, SquareDashedMousePointer } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useMemo, useState } from 'react';
import { Ago } from '../parts/clock.tsx';
import { Choice } from '../parts/panel.tsx';
import { Fault } from '../parts/states.tsx';
import { count, spoken, visible } from '../parts/wording.ts';
import { linkTo } from '../route.ts';
import { useSession } from '../session.ts';
import { type Flat, mapLink, OVERWORLD, spotIn } from './address.ts';
import { allowBoxes, BOX_STYLE } from './box-drawing.ts';
import { BoxPanel } from './box-panel.tsx';
import { MapButton, MapFrame, type Terrain, useTerrain } from './map-frame.tsx';
import { MapSearch } from './map-search.tsx';
import { MarkCard, Swatch } from './mark-card.tsx';
import {
  type Marks,
  useBots,
  useDeaths,
  useEdits,
  usePlaces,
  usePlayers,
  useRules,
  withoutBots,
} from './mark-sources.ts';
import { type LayerName, LAYERS, type Mark, sorted } from './marks.ts';
import { blockAt, boundsOf, middleOf, type Rectangle, toLatLng } from './projection.ts';
import { useSelection } from './selection.ts';

/** For a single block, and the closest that a box is shown. */
const CLOSE_ZOOM = 2;
const FIT = { animate: false, maxZoom: CLOSE_ZOOM };

function useLayers(dimension: string, middle: Flat): [LayerName, Marks][] {
  const { isOperator } = useSession();
  const [areas, rules, edits, deaths] = [usePlaces(dimension, middle), useRules(), useEdits(), useDeaths()];
  const [players, bots] = [usePlayers(), useBots()];
  return useMemo(() => {
    const people = { ...players, marks: withoutBots(players.marks, bots.marks) };
    return Object.entries({
      areas,
      ...(isOperator && { rules }),
      edits,
      ...(isOperator && { deaths }),
      players: people,
      bots,
    });
  }, [isOperator, areas, rules, edits, deaths, players, bots]) as [LayerName, Marks][];
}

function Source({ terrain: { source, changedAt } }: { terrain: Terrain }): ReactNode {
  if (!changedAt) return null;
  return (
    <span>
      {source === 'bots' ? 'Last seen by a bot ' : 'Last saved by the server '}
      <Ago at={changedAt} />
    </span>
  );
}

export function MapPage(): ReactNode {
  const { server, isOperator } = useSession();
  const [map, setMap] = useState<LeafletMap>();
  const [dimension, setDimension] = useState(() => spotIn(location.hash)?.dimension ?? OVERWORLD);
  /** Until then, the whole of the land is shown as soon as it is known. */
  const [isPlaced, setPlaced] = useState(false);
  const [middle, setMiddle] = useState<Flat>(() => spotIn(location.hash) ?? { x: 0, z: 0 });
  const [hidden, setHidden] = useState<LayerName[]>([]);
  const [picked, setPicked] = useState<Mark>();
  const [isArmed, setArmed] = useState(false);
  const selection = useSelection(dimension);
  const terrain = useTerrain(dimension).data;
  const layers = useLayers(dimension, middle);
  const all = useMemo(() => layers.flatMap(([, { marks }]) => marks), [layers]);
  const shown = useMemo(() => {
    const marks = all.filter(({ layer }) => !hidden.includes(layer));
    return picked && !marks.some(({ key }) => key === picked.key) ? [...marks, picked] : marks;
  }, [all, hidden, picked]);

  const goTo = (to: string, place: Rectangle | Flat, zoom = CLOSE_ZOOM): void => {
    setDimension(to);
    setPlaced(true);
    if ('from' in place) map?.fitBounds(boundsOf(place), { ...FIT, padding: [8, 8] });
    else map?.setView(toLatLng(place), zoom, FIT);
  };
  const showLand = (index = 0): void => goTo(dimension, terrain?.lands[index] ?? { x: 0, z: 0 }, 0);
  const followAddress = useEffectEvent(() => {
    const spot = spotIn(location.hash);
    if (spot) goTo(spot.dimension, spot, spot.zoom);
  });
  const place = useEffectEvent(() => showLand());
  const onBox = useEffectEvent((box: Rectangle) => {
    setArmed(false);
    selection.draw(box);
  });

  useEffect(() => {
    if (!map) return;
    const follow = (): void => followAddress();
    follow();
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, [map]);
  const hasLand = terrain && terrain.regions > 0;
  useEffect(() => {
    // What the address asks for comes first.
    if (map && hasLand && !isPlaced && !spotIn(location.hash)) place();
  }, [map, hasLand, isPlaced, dimension]);
  useEffect(() => {
    if (!map || !isPlaced) return;
    const remember = (): void => {
      const centre = middleOf(map);
      setMiddle(centre);
      const link = mapLink(server, { ...centre, dimension, zoom: map.getZoom() });
      // A pan can end just after a click on another page.
      if (location.hash.split('?')[0] === link.split('?')[0]) history.replaceState(null, '', link);
    };
    remember();
    map.on('moveend', remember);
    return () => void map.off('moveend', remember);
  }, [map, server, dimension, isPlaced]);
  useEffect(
    () => (map && isOperator ? allowBoxes(map, isArmed, (box) => onBox(box)) : undefined),
    [map, isOperator, isArmed],
  );
  useEffect(() => {
    if (!map || !selection.box) return;
    const outline = rectangle(boundsOf(sorted(selection.box)), BOX_STYLE).addTo(map);
    return () => void outline.remove();
  }, [map, selection.box]);

  const dimensions = [...new Set([OVERWORLD, ...(terrain?.dimensions ?? []), dimension])];
  const card = picked && (all.find(({ key }) => key === picked.key) ?? picked);
  const arm = (): void => {
    setArmed(true);
    map?.getContainer().scrollIntoView({ block: 'nearest' });
  };
  const boxTheView = (): void => {
    const view = map?.getBounds().pad(-0.25);
    if (view) selection.draw({ from: blockAt(view.getSouthWest()), to: blockAt(view.getNorthEast()) });
  };
  return (
    <div className={isOperator || card ? 'split' : undefined}>
      <section className={`panel stack whole-map ${isArmed ? 'is-armed' : ''}`} aria-label="World">
        <div className="row">
          <MapSearch
            marks={all}
            dimension={dimension}
            onPick={(mark) => {
              setPicked(mark);
              goTo(mark.dimension, mark.box ?? mark.point);
            }}
          />
          <Choice
            label="Dimension"
            value={dimension}
            options={Object.fromEntries(dimensions.map((id) => [id, visible(spoken(id))]))}
            onChange={(id) => {
              history.replaceState(null, '', linkTo(server, 'map'));
              setDimension(id);
              setPlaced(false);
            }}
          />
          {terrain && terrain.lands.length > 1 && (
            <Choice
              label="Distant land"
              value=""
              options={{
                '': 'Distant land…',
                ...Object.fromEntries(
                  terrain.lands.map(({ from, to }, index) => [
                    `#${index}`,
                    `Around ${count((from.x + to.x) >> 1)} / ${count((from.z + to.z) >> 1)}`,
                  ]),
                ),
              }}
              onChange={(index) => showLand(Number(index.slice(1)))}
            />
          )}
        </div>
        <MapFrame
          {...{ map, dimension }}
          isPlaced={isPlaced || hasLand === false}
          onMap={setMap}
          marks={shown}
          onPick={(key) => setPicked(shown.find((mark) => mark.key === key))}
        >
          <MapButton label="Show the whole map" onClick={() => showLand()}>
            <Maximize />
          </MapButton>
          {isOperator && (
            <MapButton label="Drag a box" isOn={isArmed} onClick={() => setArmed(!isArmed)}>
              <SquareDashedMousePointer />
            </MapButton>
          )}
        </MapFrame>
        <div className="row layers" role="group" aria-label="Layers">
          {layers.map(([name, { marks }]) => (
            <label key={name} className="check">
              <input
                type="checkbox"
                checked={!hidden.includes(name)}
                onChange={({ target }) =>
                  setHidden(target.checked ? hidden.filter((each) => each !== name) : [...hidden, name])
                }
              />
              <Swatch layer={name} />
              {LAYERS[name].title} <small>{count(marks.filter((mark) => mark.dimension === dimension).length)}</small>
            </label>
          ))}
        </div>
        {layers.map(([name, { fault }]) => fault && <Fault key={name} message={`${LAYERS[name].title}: ${fault}`} />)}
        <p className="facts">
          {terrain && <Source terrain={terrain} />}
          <span>A player may have written a name that is “in quotes”.</span>
        </p>
      </section>
      <div className="stack wide">
        {card && (
          <MarkCard
            mark={card}
            onBox={isOperator && card.dimension === dimension ? selection.set : undefined}
            onClose={() => setPicked(undefined)}
          />
        )}
        {isOperator && <BoxPanel selection={selection} dimension={dimension} onDrag={arm} onView={boxTheView} />}
      </div>
    </div>
  );
}
