import { type EventContract, subjectOf } from '@lodewright/contracts';
import { AckPolicy, type JetStreamClient, jetstreamManager, type JsMsg } from '@nats-io/jetstream';
import { nanos, type NatsConnection } from '@nats-io/transport-node';
import { toFailure } from '../failures.ts';
import type { Identity } from '../identity.ts';
import { log, withRequestId } from '../log.ts';
import { type Envelope, type Origin, originOf } from './envelope.ts';

const STREAM = 'LODEWRIGHT';
const ACK_WAIT_MS = 10_000;
const DAY_MS = 86_400_000;

export async function ensureEventStream(connection: NatsConnection): Promise<void> {
  const { streams } = await jetstreamManager(connection);
  // An existing stream is left as it is, so that an ops team can give it replicas or other limits.
  if ((await streams.names().next()).includes(STREAM)) return;
  await streams.add({
    name: STREAM,
    subjects: ['lodewright.*.event.>'],
    max_age: nanos(7 * DAY_MS),
    max_bytes: 256 * 1024 * 1024,
    duplicate_window: nanos(120_000),
  });
}

type EventHandler = (data: unknown, origin: Origin) => unknown;

async function deliver(message: JsMsg, contract: EventContract, handler: EventHandler): Promise<void> {
  let envelope: Envelope;
  let data: unknown;
  try {
    envelope = message.json<Envelope>();
    data = contract.input.parse(envelope.body);
  } catch (error) {
    log.error({ err: error, event: contract.name }, 'Dropped an event that does not fit its contract');
    return message.term();
  }
  const stillWorking = setInterval(() => message.working(), ACK_WAIT_MS / 2);
  await withRequestId(envelope.requestId, async () => {
    try {
      await handler(data, originOf(message.subject));
      message.ack();
    } catch (error) {
      log.warn({ event: contract.name }, `An event will be tried again: ${toFailure(error).message}`);
      message.nak(Math.min(250 * 2 ** message.info.deliveryCount, 30_000));
    }
  });
  clearInterval(stillWorking);
}

/**
 * Hands each event to `handler`, in order, until the returned function is called. Replicas share one consumer.
 * An event whose handler throws comes again later, so handlers are idempotent.
 */
export async function consumeEvents(
  jetstream: JetStreamClient,
  identity: Identity,
  contract: EventContract,
  handler: EventHandler,
): Promise<() => Promise<void>> {
  const name = [identity.service, identity.serverId, contract.name].filter(Boolean).join('_');
  const manager = await jetstream.jetstreamManager();
  await manager.consumers.add(STREAM, {
    durable_name: name,
    filter_subject: subjectOf(contract, identity.serverId ?? '*'),
    ack_policy: AckPolicy.Explicit,
    ack_wait: nanos(ACK_WAIT_MS),
  });
  const consumer = await jetstream.consumers.get(STREAM, name);
  const messages = await consumer.consume({ max_messages: 8, expires: 10_000, idle_heartbeat: 2_000 });
  const finished = (async () => {
    for await (const message of messages) await deliver(message, contract, handler);
  })();
  return async () => {
    messages.stop();
    await finished;
  };
}
