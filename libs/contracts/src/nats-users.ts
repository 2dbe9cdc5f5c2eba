import { bucketOf, consumerOf, EVENT_STREAM, holderSubject, inboxOf } from './addresses.ts';
import { type Contract, PLATFORM, SERVICE_NAMES, type ServiceName, subjectOf } from './messages.ts';
import { settingsChanged } from './settings.ts';
import { TRAFFIC } from './traffic.ts';

/** As nats-server's settings take it, but for the password. */
export interface NatsUser {
  user: string;
  permissions: Record<'publish' | 'subscribe', { allow: string[] }>;
}

export const natsUserName = (service: ServiceName, serverId: string | null): string =>
  serverId ? `${service}-${serverId}` : service;

/** Whoever asks a service something, and so gets its replies. Every service reports a reload to agent-orchestrator. */
function askersOf(service: ServiceName): ServiceName[] {
  const asks = (other: ServiceName): boolean =>
    TRAFFIC[other].sends.some((contract) => contract.kind === 'request' && contract.service === service);
  return SERVICE_NAMES.filter((other) => other === 'agent-orchestrator' || asks(other));
}

function consumerSubjects(name: string, filter: string): string[] {
  const own = `${EVENT_STREAM}.${name}`;
  // NATS checks the filter in the subject against the one in the request.
  const api = [`CREATE.${own}.${filter}`, `INFO.${own}`, `MSG.NEXT.${own}`].map((call) => `$JS.API.CONSUMER.${call}`);
  // From 2.10 an acknowledgement's subject may start with a domain and an account.
  return [...api, `$JS.ACK.${own}.>`, `$JS.ACK.*.*.${own}.>`];
}

function bucketSubjects(serverId: string): string[] {
  const bucket = bucketOf(serverId);
  const api = ['STREAM.INFO', 'STREAM.MSG.GET', 'STREAM.PURGE'].map((call) => `$JS.API.${call}.KV_${bucket}`);
  // Listing keys takes a consumer.
  return [`$KV.${bucket}.>`, ...api, `$JS.API.CONSUMER.*.KV_${bucket}.>`, `$JS.FC.KV_${bucket}.>`];
}

/** A connector's user is confined to its own server. The other services act for all, and have no `serverId`. */
export function natsUser(service: ServiceName, serverId: string | null): NatsUser {
  const { sends, hears, commands = [] } = TRAFFIC[service];
  const scope = serverId ?? '*';
  const subject = (contract: Contract): string => subjectOf(contract, contract === settingsChanged ? PLATFORM : scope);
  const publish = [
    ...sends.map(subject),
    ...commands.map((other) => `lodewright.${scope}.request.${other}.>`),
    ...askersOf(service).map((asker) => `${inboxOf(asker, null)}.>`),
    ...hears.flatMap((event) =>
      event.kind === 'event' ? consumerSubjects(consumerOf(service, serverId, event), subject(event)) : [],
    ),
  ];
  const subscribe = [
    `${inboxOf(service, serverId)}.>`,
    `lodewright.${scope}.request.${service}.>`,
    ...hears.filter(({ kind }) => kind === 'news').map(subject),
  ];
  if (service === 'agent-orchestrator')
    publish.push('$JS.API.INFO', '$JS.API.STREAM.NAMES', '$JS.API.STREAM.INFO.*', '$JS.API.STREAM.CREATE.*');
  if (serverId) {
    publish.push(...bucketSubjects(serverId), holderSubject(serverId, '*'), `${inboxOf(service, serverId)}.>`);
    subscribe.push(holderSubject(serverId, '*'));
  }
  return {
    user: natsUserName(service, serverId),
    permissions: { publish: { allow: publish }, subscribe: { allow: subscribe } },
  };
}

export function natsUsers(serverIds: string[]): NatsUser[] {
  return SERVICE_NAMES.flatMap((service) =>
    (service === 'mc-connector' ? serverIds : [null]).map((serverId) => natsUser(service, serverId)),
  );
}

/** A frozen replica stays in its queue group, and swallows requests, until NATS drops it. With these that takes 5 s. */
export const NATS_PINGS = { ping_interval: '1s', ping_max: 4 };

/** NATS 2.9 skips a ping if it has delivered anything since the last, so its pings must fit between the requests. */
export const NATS_2_9_PINGS = { ping_interval: '50ms', ping_max: 80 };
