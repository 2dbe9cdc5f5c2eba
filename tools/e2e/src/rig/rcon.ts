import { parseProperties } from '@lodewright/minecraft';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, type Socket } from 'node:net';
import { join } from 'node:path';

/** The tests' own way into the game, round the product and its gate. It reads only short replies. */
export class Console {
  private constructor(private readonly socket: Socket) {}

  static details(directory: string): { port: number; password: string } {
    const properties = parseProperties(readFileSync(join(directory, 'server.properties'), 'utf8'));
    return { port: Number(properties.get('rcon.port')), password: properties.get('rcon.password') ?? '' };
  }

  static async open(directory: string): Promise<Console> {
    const { port, password } = Console.details(directory);
    const opened = new Console(connect({ port, host: '127.0.0.1', noDelay: true }));
    await once(opened.socket, 'connect');
    await opened.exchange(3, password);
    return opened;
  }

  run(command: string): Promise<string> {
    return this.exchange(2, command);
  }

  close(): void {
    this.socket.destroy();
  }

  private async exchange(type: number, text: string): Promise<string> {
    const packet = Buffer.concat([Buffer.alloc(12), Buffer.from(text), Buffer.alloc(2)]);
    packet.writeInt32LE(packet.length - 4, 0);
    packet.writeInt32LE(1, 4);
    packet.writeInt32LE(type, 8);
    this.socket.write(packet);
    const [reply] = (await once(this.socket, 'data')) as [Buffer];
    return reply.subarray(12, -2).toString();
  }
}
