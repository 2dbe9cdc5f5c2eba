import type { describeTerrain, OutputOf, Page } from '@lodewright/contracts';
import { type Map as LeafletMap, polyline } from 'leaflet';
import { Minus, Plus } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import type { TrailPoint } from '../gateway/answers.ts';
import { type Reading, useRead } from '../gateway/reading.ts';
import { post, withQuery } from '../gateway/rest.ts';
import { Action } from '../parts/action.tsx';
import { Notes } from '../parts/notes.tsx';
import { Fault } from '../parts/states.tsx';
import { useSession } from '../session.ts';
import { closeMap, openMap } from './leaflet-map.ts';
import { MarkLayer } from './mark-layer.ts';
import { LAYERS, type Mark } from './marks.ts';
import { blockAt, middleOf, toLatLng } from './projection.ts';
import { TerrainLayer, type TerrainState } from './terrain-layer.ts';

/** Points of the trail that are further apart than this, in blocks, are a teleport or a respawn. */
const MAX_STRIDE = 48;

export type Terrain = OutputOf<typeof describeTerrain>;

export function useTerrain(dimension: string): Reading<Terrain> {
  return useRead<Terrain>(withQuery(`/servers/${useSession().server}/terrain`, { dimension }), 5_000);
}

export function MapButton(props: {
  label: string;
  isOn?: boolean;
  onClick: () => void;
  children: ReactNode;
}): ReactNode {
  const { label, isOn, onClick, children } = props;
  return (
    <button className="icon" aria-label={label} title={label} aria-pressed={isOn} onClick={onClick}>
      {children}
    </button>
  );
}

function useTrail(map: LeafletMap | undefined, dimension: string, isShown: boolean): void {
  const { server } = useSession();
  const trail = useRead<Page<TrailPoint>>(isShown ? `/servers/${server}/bot/trail` : null, 2_000).data;
  useEffect(() => {
    if (!map || !trail) return;
    const walks: TrailPoint[][] = [];
    for (const point of trail.items.filter((each) => each.dimension === dimension)) {
      const last = walks.at(-1)?.at(-1);
      if (last && Math.hypot(point.x - last.x, point.z - last.z) <= MAX_STRIDE) walks.at(-1)?.push(point);
      else walks.push([point]);
    }
    const lines = walks.map((walk) => walk.map(toLatLng));
    const line = polyline(lines, { color: LAYERS.bots.colour, weight: 2, interactive: false }).addTo(map);
    return () => void line.remove();
  }, [map, trail, dimension]);
}

interface MapFrameProps {
  map: LeafletMap | undefined;
  onMap: (map: LeafletMap | undefined) => void;
  dimension: string;
  marks: Mark[];
  onPick?: (key: string) => void;
  /** The land is not fetched before it is known where to look. */
  isPlaced: boolean;
  /** More buttons. */
  children: ReactNode;
}

/** The land of one dimension, with marks on it. */
export function MapFrame({ map, onMap, dimension, marks, onPick, isPlaced, children }: MapFrameProps): ReactNode {
  const { server, isOperator } = useSession();
  const terrain = useTerrain(dimension);
  const [tiles, setTiles] = useState<TerrainState>({ isDrawing: true, notes: [] });
  const element = useRef<HTMLDivElement>(null);
  const readout = useRef<HTMLSpanElement>(null);
  const markLayer = useRef<MarkLayer>(undefined);
  const pick = useEffectEvent((key: string) => onPick?.(key));

  useEffect(() => {
    if (!element.current) return;
    const opened = openMap(element.current);
    const show = ({ x, z }: { x: number; z: number }): void => readout.current?.replaceChildren(`x ${x}, z ${z}`);
    opened.on('mousemove', ({ latlng }) => show(blockAt(latlng)));
    opened.on('moveend', () => show(middleOf(opened)));
    markLayer.current = new MarkLayer(opened, (key) => pick(key));
    const resizing = new ResizeObserver(() => opened.invalidateSize());
    resizing.observe(element.current);
    onMap(opened);
    return () => {
      resizing.disconnect();
      onMap(undefined);
      closeMap(opened);
    };
  }, [onMap]);

  useEffect(() => {
    if (!map || !isPlaced) return;
    const layer = new TerrainLayer(withQuery(`/servers/${server}/terrain/tile`, { dimension }), setTiles).addTo(map);
    return () => void layer.remove();
  }, [map, server, dimension, isPlaced]);
  useEffect(
    () => markLayer.current?.show(marks.filter((mark) => mark.dimension === dimension)),
    [map, marks, dimension],
  );
  const hasBot = marks.some(({ layer }) => layer === 'bots');
  useTrail(map, dimension, hasBot);

  const fault = terrain.error?.message ?? tiles.fault;
  return (
    <>
      <div className="map" aria-busy={tiles.isDrawing}>
        <div ref={element} />
        <div className="controls">
          <MapButton label="Zoom in" onClick={() => map?.zoomIn()}>
            <Plus />
          </MapButton>
          <MapButton label="Zoom out" onClick={() => map?.zoomOut()}>
            <Minus />
          </MapButton>
          {children}
        </div>
        <p className="readout">
          <span ref={readout} />
          {tiles.isDrawing && !fault && ' · Drawing…'}
        </p>
      </div>
      {fault && <Fault message={fault} />}
      {terrain.data?.regions === 0 && (
        <div className="note row">
          <span className="grow">Nothing here is saved or seen yet. A bot maps what it passes during a job.</span>
          {isOperator && hasBot && <Action run={() => post(`/servers/${server}/tools/observe`)}>Look around</Action>}
        </div>
      )}
      <Notes notes={[...(terrain.data?.notes ?? []), ...tiles.notes]} />
    </>
  );
}
