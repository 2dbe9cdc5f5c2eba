import type { VoteView } from '@lodewright/contracts';
import { Console } from '@lodewright/e2e/rcon';
import { Stack } from '@lodewright/e2e/stack';
import { until } from '@lodewright/e2e/until';
import protocol, { type Client } from 'minecraft-protocol';
import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { type AddressInfo, connect, createServer, type Server } from 'node:net';
import { join } from 'node:path';
import { atMost, type Figure } from './figure.ts';

const [FEW, MANY] = [5, 500];
const JOINING_AT_ONCE = 15;
const VOTE = '/v1/servers/default/vote';
const PROMPT = 'say hello';

interface Sent {
  command: string;
  at: number;
}

/** Stands between the connector and the game, and notes each command. One read is one RCON packet. */
async function tapRcon(port: number, sent: Sent[]): Promise<Server> {
  const tap = createServer({ noDelay: true }, (connector) => {
    const game = connect({ port, host: '127.0.0.1', noDelay: true });
    connector.on('data', (packet: Buffer) => {
      if (packet.readInt32LE(8) === 2)
        sent.push({ command: packet.subarray(12, -2).toString(), at: performance.now() });
    });
    connector.on('error', () => game.destroy()).pipe(game);
    game.on('error', () => connector.destroy()).pipe(connector);
  });
  await once(tap.listen(0, '127.0.0.1'), 'listening');
  return tap;
}

/** A player with no world of its own. It sends a prompt when it is picked, and clicks an entry of each ballot. */
async function joinVoter(stack: Stack, index: number): Promise<Client> {
  const { port, version } = stack.connection.practice;
  const client = protocol.createClient({ host: '127.0.0.1', port, version, username: `Voter${index}` });
  client.on('error', () => undefined);
  client.on('system_chat', (packet: object) => {
    const json = JSON.stringify(packet);
    if (json.includes('It is your turn')) client.chat(`/msg Lodewright !prompt ${PROMPT}`);
    const buttons = [...new Set(json.match(/\/trigger lw_v\w+ set \d+/g))];
    const button = buttons[index % buttons.length];
    if (button) client.chat(button);
  });
  await once(client, 'login', { signal: AbortSignal.timeout(60_000) });
  // In a crowd the game would tell each of every other, and the joining would take minutes.
  await stack.console(`tp Voter${index} ${(index + 1) * 128} -60 0`);
  return client;
}

/** The tally is every command after the last look at the open ballot, up to and with the removal of its objectives. */
async function playRound(stack: Stack, sent: Sent[]): Promise<{ commands: number; ms: number; votes: number }> {
  sent.length = 0;
  const { body: started } = await stack.rest<VoteView>('POST', `${VOTE}/start`);
  if (!started.round) throw new Error(`The round did not start: ${JSON.stringify(started)}`);
  const isOver = async (): Promise<VoteView['lastRound']> => {
    const { phase, lastRound } = (await stack.rest<VoteView>('GET', VOTE)).body;
    return phase === 'idle' ? lastRound : null;
  };
  await until('the count', () => sent.some(({ command }) => command.includes('objectives remove lw_v')), 120_000);
  const { entries } = await until('the round to end', isOver);
  const commands = sent.map(({ command }) => command);
  const tally = sent.slice(
    commands.findLastIndex((command) => command.includes('players enable')),
    commands.findLastIndex((command) => command.includes('objectives remove lw_v')) + 1,
  );
  return {
    commands: tally.length,
    ms: (tally.at(-1)?.at ?? NaN) - (tally[0]?.at ?? NaN),
    votes: entries.reduce((sum, { votes }) => sum + (votes ?? 0), 0),
  };
}

export async function benchVote(): Promise<Figure[]> {
  const stack = await Stack.start({
    'prompt-vote': {
      enabled: true,
      'interval-seconds': 3_600,
      'start-after-finish-seconds': -1,
      'vote-seconds': 8,
      'winner-cooldown-percent': 0,
    },
  });
  const { directory } = stack.connection.practice;
  const sent: Sent[] = [];
  const voters: Client[] = [];
  const tap = await tapRcon(Console.details(directory).port, sent);
  const roundWith = async (count: number): ReturnType<typeof playRound> => {
    while (voters.length < count) {
      const length = Math.min(JOINING_AT_ONCE, count - voters.length);
      voters.push(...(await Promise.all(Array.from({ length }, (_, n) => joinVoter(stack, voters.length + n)))));
    }
    return playRound(stack, sent);
  };
  try {
    appendFileSync(join(directory, 'server.properties'), `max-players=${MANY + 1}\nview-distance=2\n`);
    await stack.kill('practice-server', 'SIGTERM')();
    await stack.reload({ servers: { default: { rcon: { port: (tap.address() as AddressInfo).port } } } });
    await until('RCON', async () => (await stack.link('rcon'))?.state === 'connected');
    await stack.botJoined();
    const few = await roundWith(FEW);
    const many = await roundWith(MANY);
    const counted = { name: `Votes counted, of ${MANY} clicks`, value: many.votes, unit: 'votes' };
    return [
      { name: `Tally of 4 entries, ${FEW} players`, value: few.commands, unit: 'commands' },
      atMost(`Tally of 4 entries, ${MANY} players`, many.commands, 'commands', few.commands),
      { name: `Time of the tally, ${MANY} players`, value: many.ms, unit: 'ms' },
      { ...counted, target: `exactly ${MANY}`, met: many.votes === MANY },
    ];
  } finally {
    for (const voter of voters) voter.end();
    await stack.stop();
    tap.close();
  }
}
