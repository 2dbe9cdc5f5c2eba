import { says, turn } from './model.ts';
import type { Player } from './player.ts';
import type { Stack } from './stack.ts';
import { until } from './until.ts';

const VOTE = '/v1/servers/default/vote';

/** The section `prompt-vote` for rounds that start on request, and that one player may win again and again. */
export const QUICK_ROUNDS = {
  enabled: true,
  'interval-seconds': 3_600,
  'start-after-finish-seconds': -1,
  'vote-seconds': 3,
  'winner-cooldown-percent': 0,
};

interface Round {
  runId?: string;
  entries: { number?: number; player: { name: string } }[];
}

interface Approval {
  id: string;
  what: string;
  reason: string;
}

type Run = Awaited<ReturnType<Stack['endOf']>>;

/** The first player wins a round, and their model makes these calls. An operator denies all that waits, but for what is `approved`. */
export async function winRound(
  stack: Stack,
  [winner, ...others]: [Player, ...Player[]],
  prompt: string,
  toolCalls: Parameters<typeof turn>,
  approved: string[] = [],
): Promise<{ run: Run; held: Omit<Approval, 'id'>[]; steps: Run['steps'] }> {
  const get = async <Body>(path: string): Promise<Body> => (await stack.rest('GET', path)).body as Body;
  const status = (): Promise<{ phase: string; round: Round; lastRound: Round }> => get(VOTE);
  stack.model.on(prompt, turn(...toolCalls), turn(says('Done.')));
  let runId: string | undefined;
  // A vote that comes too late on a busy machine only skips the round.
  while (!runId) {
    await until('the last round to end', async () => (await status()).phase === 'idle');
    await stack.rest('POST', `${VOTE}/start`);
    await winner.ask(`!prompt ${prompt}`, 'Your entry is');
    for (const other of others) await other.ask('!prompt nothing', 'Your entry is');
    const { number } = await until('the ballot', async () =>
      (await status()).round.entries.find((entry) => entry.number && entry.player.name === winner.bot.username),
    );
    winner.bot.chat(`!vote ${number}`);
    ({ runId } = await until('the count', async () => {
      const { phase, round, lastRound } = await status();
      return phase !== 'vote' && (round ?? lastRound);
    }));
  }
  const held: Omit<Approval, 'id'>[] = [];
  const answerUntilOver = async (): Promise<Run | false> => {
    for (const { id, what, reason } of (await get<{ items: Approval[] }>('/v1/approvals?status=pending')).items) {
      held.push({ what, reason });
      await stack.rest('POST', `/v1/approvals/${id}/${approved.includes(what) ? 'approve' : 'deny'}`);
    }
    const run = await get<Run & { finishedAt: string | null }>(`/v1/runs/${runId}`);
    return Boolean(run.finishedAt) && run;
  };
  const run = await until('the run to end', answerUntilOver, 100_000);
  return { run, held, steps: run.steps.filter(({ kind }) => kind === 'tool') };
}
