import { consumerOf, EVENT_STREAM, type EventContract, subjectOf } from '@lodewright/contracts';
import { AckPolicy, type JsMsg } from '@nats-io/jetstream';
import { nanos } from '@nats-io/transport-node';
import { inBackground, retryForever, toFailure } from '../failures.ts';
import type { Identity } from '../identity.ts';
import { log, withRequestId } from '../log.ts';
import { traced } from '../traces.ts';
import type { Bus } from './bus.ts';
import { type Envelope, type Origin, originOf } from './envelope.ts';
import { STORES_DUE_MS } from './stores.ts';

const ACK_WAIT_MS = 6_000;
/** For all servers together. The default of 1,000 would let the retries of one that is down hold up the rest. */
const MAX_UNACKNOWLEDGED = 100_000;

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
  const origin = originOf(message.subject);
  const handle = async (): Promise<unknown> => await handler(data, origin);
  await withRequestId(envelope.requestId, async () => {
    try {
      await traced(contract.name, envelope.trace, { 'lodewright.server': origin.serverId }, handle);
      message.ack();
    } catch (error) {
      log.warn({ event: contract.name }, `An event will be tried again: ${toFailure(error).message}`);
      message.nak(Math.min(250 * 2 ** message.info.deliveryCount, contract.isOrdered ? 1_000 : 30_000));
    }
  });
}

/**
 * Hands each event to `handler` until the returned function is called: those of one server in order, and those of
 * different servers side by side. Replicas share one consumer. An event whose handler throws comes again later, so
 * handlers are idempotent.
 */
export async function consumeEvents(
  bus: Bus,
  identity: Identity,
  contract: EventContract,
  handler: EventHandler,
): Promise<() => Promise<void>> {
  const name = consumerOf(identity.service, identity.serverId, contract);
  const add = (): Promise<unknown> =>
    retryForever(
      'read the event stream, which agent-orchestrator makes',
      async () =>
        (await bus.jetstream.jetstreamManager(false)).consumers.add(EVENT_STREAM, {
          durable_name: name,
          filter_subject: subjectOf(contract, identity.serverId ?? '*'),
          ack_policy: AckPolicy.Explicit,
          ack_wait: nanos(ACK_WAIT_MS),
          max_ack_pending: contract.isOrdered ? 1 : MAX_UNACKNOWLEDGED,
        }),
      STORES_DUE_MS,
    );
  await add();
  // NATS may have come back with an empty store.
  bus.onReconnect(() => inBackground('read events', add()));
  const consumer = await retryForever('read events', () => bus.jetstream.consumers.get(EVENT_STREAM, name));
  bus.storeProbe ??= () => consumer.info();
  const messages = await consumer.consume({ max_messages: 8, expires: 10_000, idle_heartbeat: 2_000 });

  const lanes = new Map<string, Promise<void>>();
  const held = new Set<JsMsg>();
  const stillWorking = setInterval(() => held.forEach((message) => message.working()), ACK_WAIT_MS / 3);
  let stopping = false;
  const finished = (async () => {
    for await (const message of messages) {
      const { subject } = message;
      held.add(message);
      const turn = (lanes.get(subject) ?? Promise.resolve())
        .then(() => (stopping ? message.nak() : deliver(message, contract, handler)))
        .finally(() => held.delete(message) && lanes.get(subject) === turn && lanes.delete(subject));
      lanes.set(subject, turn);
    }
    await Promise.all(lanes.values());
  })();
  return async () => {
    stopping = true;
    messages.stop();
    await finished;
    clearInterval(stillWorking);
  };
}
