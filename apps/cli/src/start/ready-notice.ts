import { setVariableLine } from '@lodewright/config';
import { join } from 'node:path';
import { runningVersion } from '../backing/practice-server.ts';
import { LOOPBACK } from '../ports.ts';
import { commandScript } from '../service/bundles.ts';
import type { ServerStatus } from './await-servers.ts';
import type { Plan } from './plan.ts';
import { modelKeyVariables } from './service-environment.ts';

function describeServer({ id, botAlone, rcon, bot }: ServerStatus): string {
  if (botAlone)
    return `"${id}" has a bot alone, with no RCON. ${bot?.state === 'connected' ? 'It is in the game: type !help there.' : (bot?.message ?? 'It is joining.')}`;
  if (rcon?.state === 'connected') return `"${id}" is attached. Join it at its usual address.`;
  return `"${id}" is not attached yet. ${rcon?.message ?? 'Its connector keeps trying.'}`;
}

/** What the user reads when all is up. It names the token's file, and never shows the token. */
export function readyNotice(plan: Plan, url: string, link: string, servers: ServerStatus[], seconds: number): string {
  const { dataDir, practice, gameServer, settings, env } = plan;
  const world = settings.practice['world-folder'];
  const worthALine = servers.filter(
    ({ id, rcon }) => !(practice ?? gameServer) || id !== 'default' || rcon?.state !== 'connected',
  );
  const rows = [
    ...(practice
      ? [['Join', `${LOOPBACK}:${practice.port} (the practice server, Minecraft Java ${runningVersion(practice)})`]]
      : []),
    ...(practice && world ? [['World', `a copy of ${world}, which is never written`]] : []),
    ...(gameServer
      ? [
          [
            'Join',
            `${LOOPBACK}:${gameServer.port} (${gameServer.title}, in ${gameServer.isOnline ? 'online' : 'offline'} mode)`,
          ],
          ['Folder', gameServer.directory],
        ]
      : []),
    ...worthALine.map((server) => ['Server', describeServer(server)]),
    ['Watch', link],
    ['', '(the dashboard; the link signs in once, and "lodewright dashboard" prints another)'],
    ['Gateway', `${url} (MCP at /mcp, REST at /v1)`],
    ['Token', `in ${join(dataDir, 'connection.json')}`],
    ['Logs', join(dataDir, 'logs')],
  ];
  const client = { command: process.execPath, args: [commandScript(), 'mcp', '--data-dir', dataDir] };
  const missingKeys = modelKeyVariables(settings, { needed: true }).filter((name) => !env[name]);
  return [
    `\nLodewright is ready (${seconds.toFixed(1)} s).`,
    rows.map(([label = '', value]) => `  ${label.padEnd(8)} ${value}`).join('\n'),
    'To use it from an MCP client, paste this into its settings:',
    JSON.stringify({ mcpServers: { lodewright: client } }, null, 2),
    ...missingKeys.map(
      (name) =>
        `${name} is not set. Set it and start again to ${servers.length > 0 && servers.every(({ botAlone }) => botAlone) ? '' : 'use !agent and to '}chat with the bot. All else works without it.\n  ${setVariableLine(name, 'YOUR-KEY')}`,
    ),
    'Press Ctrl-C to stop.',
  ].join('\n\n');
}
