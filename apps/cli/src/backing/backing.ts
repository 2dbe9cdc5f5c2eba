import type { ChildSpec } from '../supervisor/supervised-child.ts';

/** A server that the services need, ready to be started, and its address. */
export interface Backing {
  spec: ChildSpec;
  url: string;
}
