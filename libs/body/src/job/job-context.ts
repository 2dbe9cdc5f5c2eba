import type { JobView } from '@lodewright/tools';
import type { Body } from '../body/body.ts';
import type { Counts } from '../client/items.ts';
import type { Mapping } from '../senses/mapping.ts';

export type Source = NonNullable<NonNullable<JobView['result']>['sources']>[number];

/** What lasts for the whole of one job, across the reflexes that interrupt it. */
export interface JobContext {
  id: string;
  body: Body;
  mapping: Mapping;
  /** What the bot had at the start. */
  before: Counts;
  /** For the result, and for a player who waits for it. */
  note(text: string): void;
  /** Where the items came from. */
  sources: Source[];
  distanceLeft?: () => number;
  /** Run when the job ends. */
  cleanups: (() => void)[];
  /** Plain data that outlasts even the bot's leaving for the night. The same key gives the same object. */
  keep<State extends object>(key: string, initial: State): State;
  /** Has the connector store what is kept, from which a lasting job goes on after a restart. */
  checkpoint(): void;
  progress(step: string, done?: number, total?: number | null): void;
}
