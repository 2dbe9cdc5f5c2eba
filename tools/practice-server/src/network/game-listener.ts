import type { EventEmitter } from 'node:events';
import protocol, { type Client } from 'minecraft-protocol';
import type { Game } from '../game/game.ts';
import { HOST } from '../options.ts';
import { Connection } from './connection.ts';
import { holdForResourcePack, offerResourcePack } from './resource-pack.ts';
import { tagsPacket } from './tags-packet.ts';

/** Listens for game clients. minecraft-protocol does the status ping, the login and the keep-alives. */
export function createGameListener(game: Game, admit: (connection: Connection) => void): EventEmitter {
  const { version, properties } = game;
  const server = protocol.createServer({
    host: HOST,
    port: game.options.port,
    version: version.name,
    'online-mode': false,
    motd: properties.motd,
    maxPlayers: properties.maxPlayers,
    hideErrors: true,
    beforePing: (status: { version: { name: string } }) => {
      // Releases that share a protocol would otherwise all answer with one name.
      status.version.name = version.name;
      return status;
    },
    errorHandler: (client: Client, error: Error) => {
      if (!('syscall' in error)) game.log.warn(`Dropping ${client.username ?? 'a connection'}: ${error.message}`);
      client.socket.destroy();
    },
  });
  const tags = tagsPacket(version);
  server.on('connection', (client) => {
    if (properties.resourcePack) holdForResourcePack(game, client);
    client.on('state', (state) => {
      if (state !== protocol.states.CONFIGURATION) return;
      client.write('feature_flags', { features: ['minecraft:vanilla'] });
      client.write('tags', tags);
    });
  });
  server.on('playerJoin', (client) => {
    admit(new Connection(game, client));
    // Until 1.20.2 there is no configuration, and the pack is offered in play.
    if (properties.resourcePack && !version.atLeast('1.20.2')) offerResourcePack(game, client);
  });
  return server;
}
