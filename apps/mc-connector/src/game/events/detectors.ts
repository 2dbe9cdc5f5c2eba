import { dawn, dusk } from './kinds/daylight.ts';
import type { Detector } from './kinds/detector.ts';
import { advancement, playerChat, playerDied } from './kinds/messages.ts';
import { dimensionChanged, playerJoined, playerLeft } from './kinds/presence.ts';
import { lag, serverStarted, serverStopped } from './kinds/server.ts';

export const DETECTORS: Detector[] = [
  ...[playerJoined, playerLeft, dimensionChanged, playerChat, playerDied, advancement],
  ...[dusk, dawn, serverStarted, serverStopped, lag],
];
