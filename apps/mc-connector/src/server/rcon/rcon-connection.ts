import { connect, type Socket } from 'node:net';
import { decodePackets, encodePacket, FRAGMENT_LENGTH, type Packet, PacketType } from './packet.ts';
import { RconError } from './rcon-error.ts';

export interface RconAddress {
  host: string;
  port: number;
  password: string;
}

const MAX_REPLY_LENGTH = 4 * 1024 * 1024;
const MAX_ID = 2 ** 31 - 1;
const KEEP_ALIVE_MS = 30_000;

interface Exchange {
  receive(packet: Packet): void;
  fail(error: RconError): void;
}

/**
 * One logged-in socket, with one request in flight: the server closes a connection that pipelines.
 * Any failure ends it, since a late reply could otherwise be taken for the next one.
 */
export class RconConnection {
  /** Settles when the socket has closed, for whatever reason. */
  readonly closed: Promise<void>;
  /** The quickest answer so far, which is the network's share of each. The login does not wait for the game's thread. */
  roundTripMs = Infinity;
  private sentAt = 0;
  private received: Buffer = Buffer.alloc(0);
  private exchange?: Exchange;
  private lastId = 0;
  private reached = false;
  private loggedIn = false;
  private readonly socket: Socket;

  constructor(private readonly address: RconAddress) {
    const { host, port } = address;
    this.socket = connect({ host, port, noDelay: true, keepAlive: true, keepAliveInitialDelay: KEEP_ALIVE_MS });
    this.closed = new Promise((resolve) => this.socket.once('close', () => resolve()));
    this.socket.on('connect', () => {
      this.reached = true;
      this.sentAt = performance.now();
    });
    this.socket.on('data', (chunk: Buffer) => this.receive(chunk));
    this.socket.on('error', (error: NodeJS.ErrnoException) => this.exchange?.fail(this.broken(error.code)));
    this.socket.on('close', () => this.exchange?.fail(this.broken()));
  }

  get isOpen(): boolean {
    return this.loggedIn && this.socket.writable;
  }

  async logIn(timeoutMs: number): Promise<void> {
    const id = this.write(PacketType.login, this.address.password);
    await this.until(timeoutMs, (packet) => {
      if (packet.id === -1) throw wrongPassword();
      return packet.id === id && packet.type === PacketType.command ? '' : undefined;
    });
    this.loggedIn = true;
  }

  send(command: string, timeoutMs: number): Promise<string> {
    const id = this.write(PacketType.command, command);
    let reply = '';
    let endMarkId: number | undefined;
    return this.until(timeoutMs, (packet) => {
      if (packet.id === -1) throw wrongPassword();
      if (packet.id === endMarkId) return reply;
      if (packet.id !== id) return undefined;
      reply += packet.body;
      if (reply.length > MAX_REPLY_LENGTH) {
        throw new RconError('reply_too_long', `The reply is over ${MAX_REPLY_LENGTH} characters. Ask for less.`);
      }
      if (endMarkId === undefined && packet.body.length < FRAGMENT_LENGTH) return reply;
      // A reply has no end mark. The answer to a packet of unknown type follows its last fragment.
      endMarkId ??= this.write(PacketType.unknown, '');
      return undefined;
    });
  }

  close(): void {
    this.socket.destroy();
  }

  private write(type: number, body: string): number {
    this.lastId = (this.lastId % MAX_ID) + 1;
    this.sentAt = performance.now();
    this.socket.write(encodePacket({ id: this.lastId, type, body }));
    return this.lastId;
  }

  private until(timeoutMs: number, read: (packet: Packet) => string | undefined): Promise<string> {
    return new Promise((resolve, reject) => {
      const finish = (): void => {
        clearTimeout(timer);
        this.exchange = undefined;
      };
      const fail = (error: RconError): void => {
        finish();
        this.close();
        reject(error);
      };
      const timer = setTimeout(() => fail(this.loggedIn ? timedOut(timeoutMs) : this.unanswered()), timeoutMs);
      const receive = (packet: Packet): void => {
        try {
          const result = read(packet);
          if (result === undefined) return;
          // A last fragment may already be on its way when the end mark is sent.
          if (result.length < FRAGMENT_LENGTH)
            this.roundTripMs = Math.min(this.roundTripMs, performance.now() - this.sentAt);
          finish();
          resolve(result);
        } catch (error) {
          fail(error as RconError);
        }
      };
      this.exchange = { receive, fail };
    });
  }

  private receive(chunk: Buffer): void {
    const decoded = decodePackets(this.received.length === 0 ? chunk : Buffer.concat([this.received, chunk]));
    if (!decoded) {
      this.exchange?.fail(this.broken());
      return this.close();
    }
    this.received = decoded.rest;
    for (const packet of decoded.packets) this.exchange?.receive(packet);
  }

  /** The system accepts connections for a program that is frozen, so silence says nothing against the port. */
  private unanswered(): RconError {
    if (!this.reached || this.socket.bytesRead > 0) return this.broken();
    return new RconError(
      'silent',
      `The Minecraft server takes connections on port ${this.address.port} but does not answer. It is frozen or overloaded: look at its console, and restart it if this lasts.`,
    );
  }

  // Node's own messages name the address, so only their code is used.
  private broken(code?: string): RconError {
    const { port } = this.address;
    if (this.loggedIn) {
      return new RconError(
        'connection_lost',
        'The RCON connection closed before the reply came. The command may have run: check before sending it again.',
      );
    }
    if (code === 'ENOTFOUND' || code === 'EAI_AGAIN') {
      return new RconError('unknown_host', "The Minecraft server's host name is unknown. Check the setting host.");
    }
    if (this.reached) return notRcon(port);
    return new RconError(
      'server_down',
      `The Minecraft server is down or out of reach: nothing answers on RCON port ${port}. Start it, or check the settings host and rcon.port.`,
    );
  }
}

export function notRcon(port: number): RconError {
  return new RconError(
    'not_rcon',
    `Port ${port} is open but does not answer as RCON. Set rcon.port to the rcon.port of server.properties, which is not the port that players join.`,
  );
}

function wrongPassword(): RconError {
  return new RconError(
    'wrong_password',
    'The server refused the RCON password. Make rcon.password the same as in server.properties, and restart the server if that file has changed.',
  );
}

function timedOut(timeoutMs: number): RconError {
  return new RconError(
    'timeout',
    `The server did not answer within ${timeoutMs / 1000} s. The command may still run: check before sending it again.`,
  );
}
