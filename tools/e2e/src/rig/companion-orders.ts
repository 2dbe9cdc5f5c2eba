import { calls, decides, says, turn } from './model.ts';
import type { Player } from './player.ts';
import type { Stack } from './stack.ts';
import { until } from './until.ts';

let orders = 0;

/** The player talks the companion into one tool call. It gives the call's result, or its failure. */
export async function callFor(stack: Stack, player: Player, tool: string, input: object): Promise<unknown> {
  const title = `errand ${++orders} please`;
  const since = player.lines.length;
  let result: unknown;
  stack.model.on(title, turn(calls(tool, input)), ([answer]) => ((result = answer), turn(says('That is all.'))));
  stack.model.on(`Lodewright, ${title}`, decides({ reply: 'On it.', task: { title, doneWhen: null } }));
  player.bot.chat(`Lodewright, ${title}`);
  const verdict = new RegExp(`^(Done|Not done): ${title}`);
  await until(`the end of ${tool}`, () => player.lines.slice(since).some((line) => verdict.test(line)), 100_000);
  return result;
}
