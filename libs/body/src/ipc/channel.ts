import { Failure, type FailureData } from '@lodewright/contracts';
import { type BirpcReturn, createBirpc } from 'birpc';

/** A message of birpc's, with its error if a call failed. */
export interface Packet {
  type: 'rpc';
  e?: Partial<FailureData> & { stack?: string };
}

type Methods = Record<string, (input: unknown) => unknown>;
type Input<Method> = Method extends (input: infer Given) => unknown ? Given : never;
type Output<Method> = Method extends (input: never) => infer Result ? Awaited<Result> : never;

/** The methods of an object in the other process. Each takes one argument of plain JSON. */
export interface Remote<Api> {
  ask<Name extends keyof Api & string>(method: Name, input: Input<Api[Name]>): Promise<Output<Api[Name]>>;
  /** With no answer. */
  tell<Name extends keyof Api & string>(method: Name, input: Input<Api[Name]>): void;
}

function serialize({ e, ...message }: { e?: Error }): Packet {
  return { ...message, type: 'rpc', e: e instanceof Failure ? e.toJSON() : e && { stack: e.stack ?? String(e) } };
}

function deserialize({ e, ...message }: Packet): object {
  const error = e?.code
    ? new Failure(e.code, e.message ?? '')
    : e && Object.assign(new Error('The other process failed'), e);
  return { ...message, e: error };
}

/** Calls in both directions between the connector and the bot's process. A `Failure` crosses as itself. */
export class Channel<Theirs> implements Remote<Theirs> {
  receive!: (packet: Packet) => void;
  private readonly rpc: BirpcReturn<Methods, object, false>;
  private closedBy?: Failure;

  constructor(send: (packet: Packet) => void, ours: object | Promise<object>) {
    this.rpc = createBirpc<Methods, object, false>(
      {},
      {
        post: (packet: Packet) => void send(packet),
        on: (listener) => void (this.receive = listener),
        resolver: async (name) => ((await ours) as Methods)[name]?.bind(await ours),
        serialize,
        deserialize,
        proxify: false,
        // A job takes as long as it takes.
        timeout: -1,
      },
    );
  }

  ask<Name extends keyof Theirs & string>(method: Name, input: Input<Theirs[Name]>): Promise<Output<Theirs[Name]>> {
    if (this.closedBy) return Promise.reject(this.closedBy);
    return this.rpc.$callOptional<string>(method, input) as Promise<Output<Theirs[Name]>>;
  }

  tell<Name extends keyof Theirs & string>(method: Name, input: Input<Theirs[Name]>): void {
    if (!this.closedBy) void this.rpc.$callEvent<string>(method, input);
  }

  close(reason: Failure): void {
    this.rpc.$close((this.closedBy = reason));
  }
}
