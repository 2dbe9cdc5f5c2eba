import { defineDetector, type Snapshot } from './detector.ts';

const NIGHT = { from: 12_000, to: 23_000 };

const isNight = ({ timeOfDay }: Snapshot): boolean | undefined =>
  timeOfDay === undefined ? undefined : timeOfDay >= NIGHT.from && timeOfDay < NIGHT.to;

export const dusk = defineDetector({
  kind: 'dusk',
  fromPoll: (now, before) => (isNight(now) === true && isNight(before) === false ? [{}] : []),
});

export const dawn = defineDetector({
  kind: 'dawn',
  fromPoll: (now, before) => (isNight(now) === false && isNight(before) === true ? [{}] : []),
});
