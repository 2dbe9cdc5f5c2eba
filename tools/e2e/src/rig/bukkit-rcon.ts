import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Server } from 'node:net';

const COMMAND = 2;

/**
 * A proxy before a server's RCON that treats commands as Paper does: it splits them on spaces and joins them again, and
 * takes `minecraft:` before a command's name.
 */
export async function bukkitRcon(serverPort: number): Promise<{ port: number; proxy: Server }> {
  const proxy = createServer({ noDelay: true }, (client) => {
    const server = connect({ port: serverPort, host: '127.0.0.1', noDelay: true });
    client.on('data', (packet) => server.write(packet.readInt32LE(8) === COMMAND ? rejoined(packet) : packet));
    server.pipe(client);
    client.on('close', () => server.destroy()).on('error', () => server.destroy());
    server.on('error', () => client.destroy());
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  return { port: (proxy.address() as AddressInfo).port, proxy };
}

function rejoined(packet: Buffer): Buffer {
  const words = packet.subarray(12, -2).toString().split(' ').filter(Boolean);
  const command = words.join(' ').replace(/(?<=^| run )minecraft:/g, '');
  const changed = Buffer.concat([packet.subarray(0, 12), Buffer.from(command), Buffer.alloc(2)]);
  changed.writeInt32LE(changed.length - 4);
  return changed;
}
