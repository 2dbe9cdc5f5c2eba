// The map's worker thread. An error ends it, and fails the request.
import { MAP_JOBS, type MapJobs } from '@lodewright/world/map';
import { parentPort } from 'node:worker_threads';

parentPort?.on('message', ([name, ...inputs]: [keyof MapJobs, ...unknown[]]) => {
  const job = MAP_JOBS[name] as (...inputs: unknown[]) => Promise<unknown>;
  void job(...inputs).then((answer) => parentPort?.postMessage(answer));
});
