import { type ComponentType, createElement, lazy, type ReactNode, Suspense } from 'react';
import { Loading } from '../parts/states.tsx';

function onDemand<Props extends object>(load: () => Promise<ComponentType<Props>>): (props: Props) => ReactNode {
  const Loaded = lazy(async () => ({ default: await load() }));
  return (props) => createElement(Suspense, { fallback: createElement(Loading) }, createElement<Props>(Loaded, props));
}

// Leaflet comes with the first map that is shown, and not with the first load.
export const MapPage = onDemand(async () => (await import('./map-page.tsx')).MapPage);
export const BotMap = onDemand(async () => (await import('./bot-map.tsx')).BotMap);
