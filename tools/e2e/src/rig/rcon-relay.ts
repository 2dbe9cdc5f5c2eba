import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

const RESPONSE = 0;
const COMMAND = 2;

/** Stands between the product and a server's RCON, as a long way, a slow server or a meddling plugin would. */
export class RconRelay {
  /** Every command that has come, in order. */
  readonly commands: string[] = [];
  /** Added to each way. */
  delayMs = 0;
  /** Gives the command that the server gets in place of this one. It may take its time. */
  intercept: (command: string) => string | Promise<string> = (command) => command;
  /** Gives a reply of its own, and then the server never gets the command. */
  answer: (command: string) => string | undefined = () => undefined;
  private readonly sockets = new Set<Socket>();
  private readonly server = createServer({ noDelay: true }, (client) => this.relay(client));

  private constructor(private readonly target: number) {}

  static async start(rconPort: number): Promise<RconRelay> {
    const relay = new RconRelay(rconPort);
    await once(relay.server.listen(0, '127.0.0.1'), 'listening');
    return relay;
  }

  get port(): number {
    return (this.server.address() as AddressInfo).port;
  }

  stop(): void {
    for (const socket of this.sockets) socket.destroy();
    this.server.close();
  }

  private relay(client: Socket): void {
    const game = connect({ port: this.target, host: '127.0.0.1', noDelay: true });
    this.pipe(client, game, (packet) => this.rewrite(packet, client));
    this.pipe(game, client, (packet) => packet);
  }

  private pipe(from: Socket, to: Socket, change: (packet: Buffer) => Buffer | Promise<Buffer | undefined>): void {
    let queue: Promise<unknown> = Promise.resolve();
    this.sockets.add(from);
    from.on('error', () => undefined).on('close', () => to.destroy());
    from.on('data', (packet: Buffer) => {
      const arrived = this.delayMs > 0 ? sleep(this.delayMs) : undefined;
      queue = Promise.all([queue, arrived]).then(async () => {
        const changed = await change(packet);
        if (changed) to.write(changed);
      });
    });
  }

  private async rewrite(packet: Buffer, client: Socket): Promise<Buffer | undefined> {
    if (packet.readInt32LE(8) !== COMMAND) return packet;
    const command = packet.subarray(12, -2).toString();
    this.commands.push(command);
    const reply = this.answer(command);
    if (reply === undefined) return withBody(packet, COMMAND, await this.intercept(command));
    return void client.write(withBody(packet, RESPONSE, reply));
  }
}

function withBody(packet: Buffer, type: number, body: string): Buffer {
  const changed = Buffer.concat([packet.subarray(0, 12), Buffer.from(body), Buffer.alloc(2)]);
  changed.writeInt32LE(changed.length - 4);
  changed.writeInt32LE(type, 8);
  return changed;
}
