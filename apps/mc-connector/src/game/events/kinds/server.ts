import { defineDetector } from './detector.ts';

const BEHIND = /^Can't keep up! Is the server overloaded\? Running (\d{1,12})ms or \d+ ticks behind$/;

export const serverStarted = defineDetector({
  kind: 'server_started',
  fromLog: (event) => event?.type === 'started' && {},
});

export const serverStopped = defineDetector({
  kind: 'server_stopped',
  // A stop by command also logs "Stopping the server".
  fromLog: (event, { message }) => event?.type === 'stopping' && message === 'Stopping server' && {},
});

export const lag = defineDetector({
  kind: 'lag',
  fromLog(_, { level, message }) {
    const behindMs = level === 'WARN' && BEHIND.exec(message)?.[1];
    return behindMs ? { behindMs: Number(behindMs) } : false;
  },
});
