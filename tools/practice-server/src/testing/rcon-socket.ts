import { once } from 'node:events';
import { connect, type Socket } from 'node:net';

export interface RconPacket {
  id: number;
  type: number;
  body: string;
}

export function rconPacket(id: number, type: number, body: string): Buffer {
  const header = Buffer.from(new Int32Array([Buffer.byteLength(body) + 10, id, type]).buffer);
  return Buffer.concat([header, Buffer.from(`${body}\0\0`)]);
}

/** A bare RCON connection, which sends whatever it is told to. */
export class RconSocket {
  readonly closed: Promise<void>;
  private received = Buffer.alloc(0);

  private constructor(readonly socket: Socket) {
    socket.on('data', (data: Buffer) => (this.received = Buffer.concat([this.received, data])));
    socket.on('error', () => socket.destroy());
    this.closed = new Promise((resolve) => socket.on('close', () => resolve()));
  }

  static async open(port: number): Promise<RconSocket> {
    const socket = connect({ port, host: '127.0.0.1', noDelay: true });
    await once(socket, 'connect');
    return new RconSocket(socket);
  }

  get unread(): number {
    return this.received.length;
  }

  async read(): Promise<RconPacket> {
    while (this.unread < 4 || this.unread < this.received.readInt32LE(0) + 4) await once(this.socket, 'data');
    const packet = this.received.subarray(0, this.received.readInt32LE(0) + 4);
    this.received = this.received.subarray(packet.length);
    return {
      id: packet.readInt32LE(4),
      type: packet.readInt32LE(8),
      body: packet.toString('utf8', 12, packet.length - 2),
    };
  }

  request(id: number, type: number, body: string): Promise<RconPacket> {
    this.socket.write(rconPacket(id, type, body));
    return this.read();
  }

  /** For replies that fit in one fragment. */
  async run(command: string): Promise<string> {
    return (await this.request(1, 2, command)).body;
  }
}
