import type { Map as LeafletMap } from 'leaflet';
import { LocateFixed } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { Panel } from '../parts/panel.tsx';
import { useSession } from '../session.ts';
import { mapLink, OVERWORLD, type Spot } from './address.ts';
import { MapButton, MapFrame } from './map-frame.tsx';
import { useBots, usePlaces, usePlayers, withoutBots } from './mark-sources.ts';
import { toLatLng } from './projection.ts';

const ZOOM = 2;

/** The land around the bot. It follows the bot until somebody moves it. */
export function BotMap({ isShown }: { isShown: (name: string) => boolean }): ReactNode {
  const { server } = useSession();
  const [map, setMap] = useState<LeafletMap>();
  const [follows, setFollows] = useState(true);
  const bots = useBots().marks;
  const own = bots.find(({ title }) => isShown(title));
  const [spot, setSpot] = useState<Spot>({ dimension: OVERWORLD, x: 0, z: 0 });
  const { dimension, x, z } = own ? { ...own.point, dimension: own.dimension } : spot;
  if (dimension !== spot.dimension || x !== spot.x || z !== spot.z) setSpot({ dimension, x, z });
  const [players, places] = [usePlayers().marks, usePlaces(dimension, spot).marks];
  const marks = useMemo(() => [...places, ...withoutBots(players, bots), ...bots], [places, players, bots]);

  useEffect(() => {
    map?.setZoom(ZOOM).on('dragstart', () => setFollows(false));
    map?.on('keydown', ({ originalEvent }) => originalEvent.key.startsWith('Arrow') && setFollows(false));
  }, [map]);
  useEffect(() => {
    if (follows) map?.panTo(toLatLng(spot), { animate: false });
  }, [map, follows, spot]);

  return (
    <Panel title="Map" tools={<a href={mapLink(server, spot)}>Open the whole map</a>}>
      <MapFrame map={map} onMap={setMap} dimension={dimension} marks={marks} isPlaced>
        {own && (
          <MapButton label="Follow the bot" isOn={follows} onClick={() => setFollows(!follows)}>
            <LocateFixed />
          </MapButton>
        )}
      </MapFrame>
    </Panel>
  );
}
