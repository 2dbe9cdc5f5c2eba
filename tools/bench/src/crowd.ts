import type { Stack } from '@lodewright/e2e/stack';
import protocol, { type Client } from 'minecraft-protocol';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Starts a prepared stack whose game has room for so many players. */
export async function launchFor(stack: Stack, players: number): Promise<void> {
  mkdirSync(join(stack.dataDir, 'practice-server'));
  writeFileSync(join(stack.dataDir, 'practice-server/server.properties'), `max-players=${players}\nview-distance=2\n`);
  await stack.launch();
}

/** A bare client, which costs far less than one that keeps a world. */
export function connectPlayer(stack: Stack, username: string): Client {
  const { port, version } = stack.connection.practice;
  const client = protocol.createClient({ host: '127.0.0.1', port, version, username });
  client.on('position', ({ teleportId }: { teleportId: number }) => client.write('teleport_confirm', { teleportId }));
  return client.on('error', () => undefined);
}

/** How many the connector has sent since it started. */
export async function rconCommandsOf(stack: Stack): Promise<number> {
  const metrics = await (await fetch(`${stack.connection.health['mc-connector']}/metrics`)).text();
  const counts = metrics.matchAll(/^lodewright_rcon_command_seconds_count\S* (\d+)/gm);
  return [...counts].reduce((sum, [, each]) => sum + Number(each), 0);
}
