import { Session } from 'node:inspector/promises';

/**
 * Loading a service grows V8's young generation to 32 MB, and an idle one may keep that for minutes. This is the one
 * collection on request that also shrinks the heap. The session is within the process, and opens no port.
 */
export async function dropStartGarbage(): Promise<void> {
  const session = new Session();
  session.connect();
  await session.post('HeapProfiler.collectGarbage');
  // The inspector is still delivering its answer.
  setImmediate(() => session.disconnect());
}
