import { calls, decides, says, turn } from '@lodewright/e2e/model';
import type { Player } from '@lodewright/e2e/player';
import { Stack } from '@lodewright/e2e/stack';
import { until } from '@lodewright/e2e/until';
import { setTimeout as sleep } from 'node:timers/promises';
import { atMost, type Figure, median } from './figure.ts';

const [WARM_UP, SAMPLES] = [20, 100];
/** Longer than one wait for a job, so that the wait has to be renewed. */
const JOB_SECONDS = 55;
/** Lets the last run's bookkeeping end, as it has by the time that a person types again. */
const PAUSE_MS = 100;

async function replyTimes(stack: Stack, player: Player, label: string, count: number): Promise<number[]> {
  const times: number[] = [];
  for (let number = 0; number < count; number++, await sleep(PAUSE_MS)) {
    const [line, reply] = [`Lodewright, how is ${label} day ${number}?`, `Fine, ${label} ${number}.`];
    stack.model.on(line, decides({ reply }));
    const startedAt = performance.now();
    const onMessage = (text: string): void => void (text.includes(reply) && times.push(performance.now() - startedAt));
    player.bot.on('messagestr', onMessage);
    await player.ask(line, reply);
    player.bot.off('messagestr', onMessage);
  }
  return times;
}

/** With a model that answers at once, so what is timed is Lodewright, the game and the client. */
export async function benchCompanion(): Promise<Figure[]> {
  const stack = await Stack.start({ companion: { 'lines-per-player-per-minute': 6_000 } });
  try {
    await stack.botJoined();
    const [steve, { model }] = [await stack.join('Steve'), stack];
    const idle = (await replyTimes(stack, steve, 'this', WARM_UP + SAMPLES)).slice(WARM_UP);

    model.on('Lodewright, follow me', decides({ reply: 'Coming.', task: { title: 'follow Steve', doneWhen: null } }));
    model.on('follow Steve', turn(calls('follow', { player: 'Steve', seconds: JOB_SECONDS })), turn(says('Here.')));
    await steve.ask('Lodewright, follow me', 'Coming.');
    await until('the job', () => model.requestsFor('follow Steve').length > 0);
    const working = await replyTimes(stack, steve, 'that', SAMPLES);
    await until('the task to be done', () => steve.lines.some((line) => line.startsWith('Done:')), 120_000);
    return [
      atMost('From a chat line to the reply, median', median(idle), 'ms', 100),
      atMost('The same while the bot works', median(working), 'ms', 100),
      // One call starts the job, and one comes after its end.
      atMost(
        `Model calls while a job of ${JOB_SECONDS} s runs`,
        model.requestsFor('follow Steve').length - 2,
        'calls',
        0,
      ),
    ];
  } finally {
    await stack.stop();
  }
}
