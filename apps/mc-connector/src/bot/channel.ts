import { Failure, type FailureData } from '@lodewright/contracts';

export type Packet =
  | { type: 'call'; id?: number; method: string; input: unknown }
  | { type: 'answer'; id: number; value?: unknown; failure?: FailureData; stack?: string };

type Input<Method> = Method extends (input: infer Given) => unknown ? Given : never;
type Output<Method> = Method extends (input: never) => infer Result ? Awaited<Result> : never;

/** The methods of an object in the other process. Each takes one argument of plain JSON. */
export interface Remote<Api> {
  ask<Name extends keyof Api & string>(method: Name, input: Input<Api[Name]>): Promise<Output<Api[Name]>>;
  /** With no answer. */
  tell<Name extends keyof Api & string>(method: Name, input: Input<Api[Name]>): void;
}

/** Calls in both directions between the connector and the bot's process. A `Failure` crosses as itself. */
export class Channel<Theirs> implements Remote<Theirs> {
  private readonly waiting = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
  private nextId = 0;
  private closedBy?: Failure;

  constructor(
    private readonly send: (packet: Packet) => void,
    private readonly ours: object | Promise<object>,
  ) {}

  ask<Name extends keyof Theirs & string>(method: Name, input: Input<Theirs[Name]>): Promise<Output<Theirs[Name]>> {
    if (this.closedBy) return Promise.reject(this.closedBy);
    const id = this.nextId++;
    this.send({ type: 'call', id, method, input });
    return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject }));
  }

  tell<Name extends keyof Theirs & string>(method: Name, input: Input<Theirs[Name]>): void {
    if (!this.closedBy) this.send({ type: 'call', method, input });
  }

  receive(packet: Packet): void {
    if (packet.type === 'call') return void this.answer(packet);
    const waiter = this.waiting.get(packet.id);
    this.waiting.delete(packet.id);
    if (packet.failure) waiter?.reject(new Failure(packet.failure.code, packet.failure.message));
    else if (packet.stack)
      waiter?.reject(Object.assign(new Error('The other process failed'), { stack: packet.stack }));
    else waiter?.resolve(packet.value);
  }

  close(reason: Failure): void {
    this.closedBy = reason;
    for (const waiter of this.waiting.values()) waiter.reject(reason);
    this.waiting.clear();
  }

  private async answer({ id, method, input }: Packet & { type: 'call' }): Promise<void> {
    let outcome: Omit<Packet & { type: 'answer' }, 'type' | 'id'>;
    try {
      outcome = { value: await ((await this.ours) as Record<string, (input: unknown) => unknown>)[method]?.(input) };
    } catch (error) {
      outcome =
        error instanceof Failure ? { failure: error.toJSON() } : { stack: (error as Error).stack ?? String(error) };
    }
    if (id !== undefined && !this.closedBy) this.send({ type: 'answer', id, ...outcome });
  }
}
