import {
  bucketOf,
  type EventContract,
  Failure,
  type InputOf,
  type NewsContract,
  type OutputOf,
  PLATFORM,
  callAbandoned,
  type RequestContract,
  serverIdSchema,
  subjectOf,
} from '@lodewright/contracts';
import { jetstream, type JetStreamClient } from '@nats-io/jetstream';
import { type KV, Kvm } from '@nats-io/kv';
import { type ConnectionOptions, type NatsConnection } from '@nats-io/transport-node';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { z } from 'zod';
import { inBackground, retryForever } from '../failures.ts';
import { currentRequestId, withRequestId } from '../log.ts';
import { traceHeaders } from '../traces.ts';
import { checkSize, type Envelope, type Origin, originOf, type Reply, STILL_WORKING } from './envelope.ts';
import { callerGone } from './open-calls.ts';
import { NoResponders, RequestClient } from './request-client.ts';

const MAX_SILENCE_MS = 6_000;
const HANDOVER_MS = 8_000;

/** No answer came: the replica fell silent, or took longer than the contract allows. */
class Unanswered extends Error {
  constructor(readonly fellSilent: boolean) {
    super();
  }
}

/** How a request is given up: by this signal, or by `abandon` with this id from any replica. A write needs the id. */
export interface Abandoning {
  signal?: AbortSignal;
  id?: string;
}

const natsDown = (): Failure =>
  new Failure('unavailable', 'NATS cannot be reached. Check that it is running, then try again.');

function subjectFor(contract: Parameters<typeof subjectOf>[0], serverId: string): string {
  if (serverId !== PLATFORM && !serverIdSchema.safeParse(serverId).success) {
    throw new Failure('not_found', 'There is no such server. GET /v1/servers lists them.');
  }
  return subjectOf(contract, serverId);
}

function seal(body: unknown): Envelope {
  checkSize(body, 'The request');
  return { requestId: currentRequestId(), trace: traceHeaders(), body };
}

/** The typed client for everything in `libs/contracts`. Inject it. Its methods throw only `Failure`. */
export class Bus {
  connected = true;
  /** A question to JetStream that this service's NATS user may ask. */
  storeProbe?: () => Promise<unknown>;
  readonly jetstream: JetStreamClient;
  private readonly reconnectListeners: (() => unknown)[] = [];
  /** For each server whose connector is handing over, until when its successor is waited for. */
  private readonly handovers = new Map<string, number>();

  private constructor(
    private readonly client: RequestClient,
    readonly connection: NatsConnection,
  ) {
    this.jetstream = jetstream(connection, { checkAPI: false });
    client.status.subscribe((status: string) => {
      const wasConnected = this.connected;
      this.connected = status === 'connected';
      if (this.connected && !wasConnected) for (const listener of this.reconnectListeners) listener();
    });
  }

  static async connect(options: ConnectionOptions): Promise<Bus> {
    const client = new RequestClient(options);
    const connection = await retryForever(
      'connect to NATS at NATS_URL',
      () => client.connect() as Promise<NatsConnection>,
    );
    return new Bus(client, connection);
  }

  onReconnect(listener: () => unknown): void {
    this.reconnectListeners.push(listener);
  }

  /** NATS switches JetStream off when its disk fills, and goes on carrying requests. */
  async storesAnswer(): Promise<boolean> {
    return (
      this.storeProbe?.().then(
        () => true,
        () => false,
      ) ?? true
    );
  }

  awaitSuccessor(serverId: string): void {
    this.handovers.set(serverId, performance.now() + HANDOVER_MS);
  }

  /**
   * Asks one replica. A service that is not running fails it at once. A write reaches a replica at most once, and
   * a read is asked again if its replica dies or freezes.
   */
  async request<C extends RequestContract>(
    contract: C,
    serverId: string,
    input: z.input<C['input']>,
    { signal, id }: Abandoning = {},
  ): Promise<OutputOf<C>> {
    const subject = subjectFor(contract, serverId);
    if (contract.effect !== 'read' && id === undefined) return this.send(contract, serverId, subject, seal(input));
    if (signal?.aborted) throw callerGone();
    const abandonable = { id: id ?? randomUUID(), timeoutMs: contract.timeoutMs };
    const abandon = (): void => this.abandon(serverId, abandonable.id);
    signal?.addEventListener('abort', abandon);
    try {
      return await this.send(contract, serverId, subject, { ...seal(input), abandonable });
    } finally {
      signal?.removeEventListener('abort', abandon);
    }
  }

  abandon(serverId: string, id: string): void {
    this.announce(callAbandoned, serverId, { id });
  }

  private async send<C extends RequestContract>(
    contract: C,
    serverId: string,
    subject: string,
    envelope: Envelope,
  ): Promise<OutputOf<C>> {
    const deadline = performance.now() + contract.timeoutMs;
    let reply: Reply | undefined;
    for (let mayRetry = contract.effect === 'read'; !reply;) {
      if (!this.connected) throw natsDown();
      try {
        reply = await this.ask(subject, envelope, deadline);
      } catch (error) {
        const handoverEnd = contract.service === 'mc-connector' ? (this.handovers.get(serverId) ?? 0) : 0;
        if (error instanceof NoResponders && performance.now() < Math.min(handoverEnd, deadline)) await sleep(100);
        else if (error instanceof Unanswered && error.fellSilent && mayRetry) mayRetry = false;
        else throw explainSilence(contract, serverId, error);
      }
    }
    if (reply.failure) throw new Failure(reply.failure.code, reply.failure.message);
    return reply.value as OutputOf<C>;
  }

  /** Stores an event in JetStream. Recording the same `id` again within two minutes stores nothing. */
  async record<C extends EventContract>(
    contract: C,
    serverId: string,
    id: string,
    data: z.input<C['input']>,
  ): Promise<void> {
    const payload = JSON.stringify(seal(data));
    try {
      await this.jetstream.publish(subjectFor(contract, serverId), payload, { msgID: `${contract.name}:${id}` });
    } catch {
      throw this.connected
        ? new Failure('unavailable', 'NATS cannot store anything. Check that its disk is not full, then try again.')
        : natsDown();
    }
  }

  announce<C extends NewsContract>(contract: C, serverId: string, data: z.input<C['input']>): void {
    if (this.connected) this.connection.publish(subjectFor(contract, serverId), JSON.stringify(seal(data)));
  }

  /** Announces news, and yields the listeners' answers until the time is up or the caller stops reading. */
  async *survey<C extends NewsContract>(
    contract: C,
    serverId: string,
    data: z.input<C['input']>,
    maxWait: number,
  ): AsyncGenerator<unknown> {
    const payload = JSON.stringify(seal(data));
    const answers = await this.connection.requestMany(subjectFor(contract, serverId), payload, { maxWait });
    for await (const answer of answers) yield answer.json();
  }

  /** Follows news of one server, or of all with `*`, until the returned function is called. */
  listen<C extends NewsContract>(
    contract: C,
    serverId: string,
    listener: (data: InputOf<C>, origin: Origin) => unknown,
  ): () => void {
    const subscription = this.connection.subscribe(subjectOf(contract, serverId), {
      callback: (error, message) => {
        // A JetStream consumer can be pointed at any subject, but what it delivers keeps its own.
        if (error || message.subject !== subjectOf(contract, originOf(message.subject).serverId)) return;
        const hear = async (): Promise<void> => {
          const { requestId, body } = message.json<Envelope>();
          const data = contract.input.parse(body) as InputOf<C>;
          const answer = await withRequestId(requestId, () => listener(data, originOf(message.subject)));
          if (message.reply?.startsWith('_INBOX.')) message.respond(JSON.stringify(answer));
        };
        inBackground(`handle the news "${contract.name}"`, hear());
      },
    });
    return () => subscription.unsubscribe();
  }

  /** A server's key-value bucket, for what must outlive its connector. Keys never expire. */
  bucket(serverId: string): Promise<KV> {
    return new Kvm(this.jetstream).open(bucketOf(serverId));
  }

  /** Resolves once NATS has everything that was sent so far, subscriptions included. */
  flush(): Promise<void> {
    return this.connection.flush();
  }

  async close(): Promise<void> {
    if (this.connected) await this.flush();
    await this.client.close();
  }

  private ask(subject: string, envelope: Envelope, deadline: number): Promise<Reply> {
    return new Promise((resolve, reject) => {
      let timer: NodeJS.Timeout | undefined;
      const end = (): void => (clearTimeout(timer), forget());
      const wait = (): void => {
        const left = deadline - performance.now();
        clearTimeout(timer);
        timer = setTimeout(
          () => (end(), reject(new Unanswered(left > MAX_SILENCE_MS))),
          Math.min(left, MAX_SILENCE_MS),
        );
      };
      const forget = this.client.publish({ pattern: subject, data: envelope }, ({ err, response }) => {
        if (response === STILL_WORKING) return wait();
        end();
        if (response) resolve(response as Reply);
        else reject(err instanceof Error ? err : new Unanswered(false));
      });
      wait();
    });
  }
}

function explainSilence(contract: RequestContract, serverId: string, error: unknown): Failure {
  const service = contract.needsWorkspace ? `${contract.service} with the workspace` : contract.service;
  const who = contract.service === 'mc-connector' ? `mc-connector for the server "${serverId}"` : service;
  const nobodyListens = error instanceof NoResponders;
  if (nobodyListens) return new Failure('unavailable', `${who} is not running. Start it, then try again.`);
  return contract.effect === 'read'
    ? new Failure('unavailable', `${who} did not answer in time. Check that it is running, then try again.`)
    : new Failure(
        'outcome_unknown',
        `${who} did not answer in time, so this may or may not have happened. Check before repeating it.`,
      );
}
