import { z } from 'zod';
import { type Contract, defineNews, nothing, type ServiceName } from './messages.ts';

export const EVENT_STREAM = 'LODEWRIGHT';

export const bucketOf = (serverId: string): string => `lodewright-${serverId}`;

export const consumerOf = (service: ServiceName, serverId: string | null, { name }: Contract): string =>
  [service, serverId, name].filter(Boolean).join('_');

/** Where a service gets its replies. No other may listen there. */
export const inboxOf = (service: ServiceName, serverId: string | null): string =>
  ['_INBOX', service, serverId].filter(Boolean).join('.');

/** Where a server's active connector answers its standby. */
export const holderSubject = (serverId: string, instance: string): string =>
  `lodewright.${serverId}.holder.${instance}`;

/** A connector is stopping in good order. Callers then wait a little for its successor. */
export const connectorLeaving = defineNews('connector-leaving', nothing);

/** Nobody waits for the answer to a request any more, so its handler may stop. */
export const callAbandoned = defineNews('read-abandoned', z.object({ id: z.string() }));
