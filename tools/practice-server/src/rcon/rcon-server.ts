import { createServer, type Server, type Socket } from 'node:net';
import type { Log } from '../folder/log.ts';

const READ_SIZE = 1460;
const FRAGMENT_UNITS = 4096;
const RESPONSE = 0;
const COMMAND = 2;
const LOGIN_REPLY = 2;
const LOGIN = 3;

interface Rcon {
  password: string;
  log: Log;
  run(command: string): string;
}

/** Vanilla's RCON, with its faults: it takes each read of the socket to be exactly one packet. */
export function createRconServer(rcon: Rcon): Server {
  let connections = 0;
  return createServer({ noDelay: true }, (socket) => {
    const client = `RCON Client /${socket.remoteAddress}`;
    const thread = `${client} #${++connections + 1}`;
    rcon.log.info(`Thread ${client} started`, 'RCON Listener #1');
    socket.on('close', () => rcon.log.info(`Thread ${client} shutting down`, thread));
    socket.on('error', () => socket.destroy());
    serve(socket, rcon);
  });
}

function serve(socket: Socket, rcon: Rcon): void {
  let loggedIn = false;
  socket.on('data', (data) => {
    for (let offset = 0; offset < data.length; offset += READ_SIZE) {
      const read = data.subarray(offset, offset + READ_SIZE);
      if (read.length < 10 || read.readInt32LE(0) !== read.length - 4) return void socket.destroy();
      const id = read.readInt32LE(4);
      const type = read.length >= 12 ? read.readInt32LE(8) : 0;
      const end = read.indexOf(0, 12);
      const body = read.toString('utf8', 12, end < 0 ? read.length - 1 : end);

      if (type === LOGIN) {
        loggedIn = body === rcon.password;
        send(socket, loggedIn ? id : -1, LOGIN_REPLY, '');
      } else if (type !== COMMAND) {
        respond(socket, id, `Unknown request ${(type >>> 0).toString(16)}`);
      } else if (loggedIn) {
        respond(socket, id, rcon.run(body));
      } else {
        send(socket, -1, LOGIN_REPLY, '');
      }
    }
  });
}

function respond(socket: Socket, id: number, output: string): void {
  let start = 0;
  do {
    // Java encodes half a surrogate pair as a question mark.
    send(socket, id, RESPONSE, output.slice(start, start + FRAGMENT_UNITS).replace(/\p{Surrogate}/gu, '?'));
    start += FRAGMENT_UNITS;
  } while (start < output.length);
}

function send(socket: Socket, id: number, type: number, body: string): void {
  const packet = Buffer.alloc(Buffer.byteLength(body) + 14);
  packet.writeInt32LE(packet.length - 4, 0);
  packet.writeInt32LE(id, 4);
  packet.writeInt32LE(type, 8);
  packet.write(body, 12);
  socket.write(packet);
}
