import type { Page } from '@lodewright/contracts';
import type { SelfView } from '@lodewright/tools';
import { LocateFixed, Maximize, Minus, Plus } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { MapPlace, Players, TileList, TrailPoint } from '../gateway/answers.ts';
import { useRead } from '../gateway/reading.ts';
import { post, withQuery } from '../gateway/rest.ts';
import { Action } from '../parts/action.tsx';
import { Choice, Panel } from '../parts/panel.tsx';
import { useSettled } from '../parts/settled.ts';
import { Fault } from '../parts/states.tsx';
import { some, spoken } from '../parts/wording.ts';
import { useSession } from '../session.ts';
import { zoomed } from './camera.ts';
import { ZOOM_STEP } from './gestures.ts';
import { MapView } from './map-view.ts';

const OVERWORLD = 'minecraft:overworld';
const LEGEND = ['bot', 'trail', 'player', 'place', 'area', 'frontier', 'unreachable'];
/** Places are read again when the view has moved about this many blocks. */
const PLACES_STEP = 256;

const coarse = (value: number): number => Math.round(value / PLACES_STEP) * PLACES_STEP;

export function WorldMap({ self }: { self: SelfView | undefined }): ReactNode {
  const { server, isOperator } = useSession();
  const [chosen, setChosen] = useState<string>();
  const [follows, setFollows] = useState(true);
  const [middle, setMiddle] = useState('x=0&z=0');
  const dimension = chosen ?? self?.position.dimension ?? OVERWORLD;
  const route = (path: string): string => withQuery(`/servers/${server}/${path}`, { dimension });

  const map = useRead<TileList>(route('map'), 4_000);
  const places = useRead<Page<MapPlace>>(route(`map/places?${useSettled(middle)}`), 10_000, true).data;
  const trail = useRead<Page<TrailPoint>>(`/servers/${server}/bot/trail`, 2_000).data;
  const players = useRead<Players>(`/servers/${server}/players?places=true`, 5_000).data;

  const canvas = useRef<HTMLCanvasElement>(null);
  const readout = useRef<HTMLParagraphElement>(null);
  const [view, setView] = useState<MapView>();
  const tilePath = route('map/tile');
  useEffect(() => {
    if (!canvas.current || !readout.current) return;
    const opened = new MapView(
      {
        canvas: canvas.current,
        readout: readout.current,
        onMoved: () => setFollows(false),
        onMiddle: ({ x, z }) => setMiddle(`x=${coarse(x)}&z=${coarse(z)}`),
      },
      tilePath,
    );
    setView(opened);
    return () => opened.close();
  }, [tilePath]);

  useEffect(() => {
    const scene = {
      places: places?.items ?? [],
      trail: trail?.items.filter((point) => point.dimension === dimension) ?? [],
      players:
        players?.items.flatMap(({ name, place }) => (place?.dimension === dimension ? { ...place, name } : [])) ?? [],
      bot: self?.position.dimension === dimension ? { ...self.position, yaw: self.yaw } : undefined,
    };
    view?.show(map.data?.tiles ?? [], scene, follows);
  }, [view, map.data, places, trail, players, self, dimension, follows]);

  const chunks = map.data?.tiles.reduce((sum, tile) => sum + tile.chunks, 0);
  const dimensions = Object.fromEntries([...(map.data?.dimensions ?? []), dimension].map((id) => [id, spoken(id)]));
  const control = (label: string, icon: ReactNode, onClick: () => void, isOn?: boolean): ReactNode => (
    <button className="icon" aria-label={label} title={label} aria-pressed={isOn} onClick={onClick}>
      {icon}
    </button>
  );
  const follow = (): void => {
    setChosen(undefined);
    setFollows(chosen !== undefined || !follows);
  };
  const fit = (): void => {
    setFollows(false);
    view?.fit();
  };

  return (
    <Panel
      title="Map"
      tools={
        <>
          <span className="facts">
            {chunks === undefined ? !map.error && 'Loading…' : `${some(chunks, 'chunk')} explored`}
          </span>
          {Object.keys(dimensions).length > 1 && (
            <Choice label="Dimension" value={dimension} options={dimensions} onChange={setChosen} />
          )}
        </>
      }
    >
      {map.error && <Fault message={map.error.message} retry={() => void map.mutate()} />}
      {chunks === 0 && (
        <div className="note row">
          <span className="grow">Nothing here is mapped yet. The bot maps what it passes during a job.</span>
          {isOperator && self && <Action run={() => post(`/servers/${server}/tools/observe`)}>Look around</Action>}
        </div>
      )}
      <div className="map">
        <canvas
          ref={canvas}
          tabIndex={0}
          role="application"
          aria-label="Map. Arrow keys pan, and plus and minus zoom."
        />
        <div className="controls">
          {control('Zoom in', <Plus />, () => view?.move((camera) => zoomed(camera, ZOOM_STEP)))}
          {control('Zoom out', <Minus />, () => view?.move((camera) => zoomed(camera, 1 / ZOOM_STEP)))}
          {control('Show the whole map', <Maximize />, fit)}
          {self && control('Follow the bot', <LocateFixed />, follow, follows)}
        </div>
        <p ref={readout} className="readout" />
      </div>
      <div className="row legend">
        {LEGEND.map((name) => (
          <span key={name}>
            <i className={`of-${name}`} /> {name}
          </span>
        ))}
        <span>“in quotes”: a player wrote it</span>
      </div>
    </Panel>
  );
}
