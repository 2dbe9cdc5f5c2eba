import { createInbox, type Msg, type NatsConnection } from '@nats-io/transport-node';
import { ClientNats, type ReadPacket, type WritePacket } from '@nestjs/microservices';
import { randomUUID } from 'node:crypto';

/** NATS found no subscriber, so the request reached nobody. */
export class NoResponders extends Error {
  override name = 'NoResponders';
}

/** Nest's NATS client with one inbox for all replies. Nest's own subscribes and unsubscribes for every request. */
export class RequestClient extends ClientNats {
  private readonly callers = new Map<string, (packet: WritePacket) => void>();
  private inbox: string | undefined;

  override publish({ pattern, data }: ReadPacket, caller: (packet: WritePacket) => void): () => void {
    const connection = this.unwrap<NatsConnection>();
    if (!this.inbox) {
      this.inbox = createInbox(this.options?.inboxPrefix);
      connection.subscribe(`${this.inbox}.*`, { callback: (error, message) => void (error ?? this.deliver(message)) });
    }
    const subject = pattern as string;
    const id = randomUUID();
    const reply = `${this.inbox}.${id}`;
    connection.publish(subject, JSON.stringify({ pattern: subject, data: data as unknown, id }), { reply });
    this.callers.set(reply, caller);
    return () => this.callers.delete(reply);
  }

  private deliver(message: Msg): void {
    const caller = this.callers.get(message.subject);
    if (message.headers?.code === 503) caller?.({ err: new NoResponders() });
    else caller?.(message.json<WritePacket>());
  }
}
