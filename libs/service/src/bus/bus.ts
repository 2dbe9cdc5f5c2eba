import {
  type EventContract,
  Failure,
  type InputOf,
  type NewsContract,
  type OutputOf,
  PLATFORM,
  type RequestContract,
  serverIdSchema,
  subjectOf,
} from '@lodewright/contracts';
import { jetstream, type JetStreamClient } from '@nats-io/jetstream';
import { type KV, Kvm } from '@nats-io/kv';
import { type ConnectionOptions, type NatsConnection } from '@nats-io/transport-node';
import { filter, firstValueFrom, timeout } from 'rxjs';
import type { z } from 'zod';
import { inBackground, keepTrying } from '../failures.ts';
import { currentRequestId, withRequestId } from '../log.ts';
import { checkSize, type Envelope, type Origin, originOf, type Reply, STILL_WORKING } from './envelope.ts';
import { ensureEventStream } from './events.ts';
import { NoResponders, RequestClient } from './request-client.ts';

const MAX_SILENCE_MS = 6_000;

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
  return { requestId: currentRequestId(), body };
}

/** The typed client for everything in `libs/contracts`. Inject it. Its methods throw only `Failure`. */
export class Bus {
  connected = true;
  readonly jetstream: JetStreamClient;

  private constructor(
    private readonly client: RequestClient,
    private readonly connection: NatsConnection,
  ) {
    this.jetstream = jetstream(connection);
    client.status.subscribe((status: string) => (this.connected = status === 'connected'));
  }

  static async connect(options: ConnectionOptions): Promise<Bus> {
    const client = new RequestClient(options);
    const connection = await keepTrying(
      'connect to NATS at NATS_URL',
      () => client.connect() as Promise<NatsConnection>,
    );
    await keepTrying('use JetStream; start nats-server with --jetstream', () => ensureEventStream(connection));
    return new Bus(client, connection);
  }

  /** Asks one replica. A request is sent once, and a service that is not running fails it at once. */
  async request<C extends RequestContract>(
    contract: C,
    serverId: string,
    input: z.input<C['input']>,
  ): Promise<OutputOf<C>> {
    const subject = subjectFor(contract, serverId);
    const envelope = seal(input);
    if (!this.connected) throw natsDown();
    let reply: Reply;
    try {
      const replies = this.client.send<Reply | typeof STILL_WORKING>(subject, envelope).pipe(
        timeout(MAX_SILENCE_MS),
        filter((message) => message !== STILL_WORKING),
        timeout(contract.timeoutMs),
      );
      reply = await firstValueFrom(replies);
    } catch (error) {
      throw explainSilence(contract, serverId, error);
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
      throw natsDown();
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
        if (error) return;
        const hear = async (): Promise<void> => {
          const { requestId, body } = message.json<Envelope>();
          const data = contract.input.parse(body) as InputOf<C>;
          const answer = await withRequestId(requestId, () => listener(data, originOf(message.subject)));
          if (message.reply) message.respond(JSON.stringify(answer));
        };
        inBackground(`handle the news "${contract.name}"`, hear());
      },
    });
    return () => subscription.unsubscribe();
  }

  /** A server's key-value bucket, for what must outlive its connector. Keys never expire. */
  bucket(serverId: string): Promise<KV> {
    return new Kvm(this.connection).create(`lodewright-${serverId}`, { history: 1 });
  }

  /** Resolves once NATS has everything that was sent so far, subscriptions included. */
  flush(): Promise<void> {
    return this.connection.flush();
  }

  async close(): Promise<void> {
    if (this.connected) await this.flush();
    await this.client.close();
  }
}

function explainSilence(contract: RequestContract, serverId: string, error: unknown): Failure {
  const who = contract.service === 'mc-connector' ? `mc-connector for the server "${serverId}"` : contract.service;
  const nobodyListens = error instanceof NoResponders;
  if (nobodyListens) return new Failure('unavailable', `${who} is not running. Start it, then try again.`);
  return contract.effect === 'read'
    ? new Failure('unavailable', `${who} did not answer in time. Check that it is running, then try again.`)
    : new Failure(
        'outcome_unknown',
        `${who} did not answer in time, so this may or may not have happened. Check before repeating it.`,
      );
}
