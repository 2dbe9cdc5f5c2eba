import type { Goal, Step } from '@lodewright/contracts';
import { attack, follow, obtain, placeStructure, recall, travelTo, type ToolDefinition } from '@lodewright/tools';
import type { Order } from '../../../generated/client.ts';
import { Toolbox } from '../../loop/toolbox.ts';

const RECAP = { steps: 10, characters: 400 };

/** Defined in every request. A test holds the first request to 12 KB, so one more may mean one fewer. */
const EVERYDAY_TOOLS = [attack, follow, obtain, placeStructure, recall, travelTo];

export const gameToolbox = (permitted: readonly ToolDefinition[]): Toolbox =>
  new Toolbox(permitted, { everyday: EVERYDAY_TOOLS, hasBot: true, hasDirectories: false, awaitsJobs: true });

/** The same bytes for every order, so that it stays in the prompt cache. */
export const GAME_SYSTEM_PROMPT = `You are the hands of a companion bot that plays survival Minecraft. You carry out one task by calling tools, one call a turn. The task has been acknowledged already, so start at once.

Working
- Use the largest tool that fits. obtain gets any item from nothing, and with "player" it hands the item over. So "get me an iron pickaxe" is one call to obtain, and then your last words. Do not plan, look around or craft the parts first.
- To build, give place_structure one blueprint.
- describe_tools lists more tools, which call_tool calls.
- A job answers when it has ended, however long it takes. Never poll.
- Every turn shows your live state. Reflexes eat, fight and flee for you.
- A failure is information. Read its message and change something: another block, another place, a missing tool. Never repeat a call that failed in the same way.
- If what was asked cannot be had and something close would serve the player, such as birch for oak, get that, and change the goal's doneWhen to match with goal_update.
- After an interruption, compare your state with the task, and do only what is left.
- Use recall when the task names a place or thing from earlier, and memorise when asked to note a place.
- You have the rights of the player who asked, and no commands. Do not try to get round a refusal.

Finishing
- When the task is done, call no tool, and write one short sentence for the player in their language, in plain text. The world is then checked against the goal, so claim nothing that a result did not show. Do not mark the goal done yourself.
- When it cannot be done, call goal_update {id, status, outcome} with the status "blocked" and, as "outcome", one sentence for the player in their language on why.
- Nobody reads what you write beside a tool call, and nobody can answer a question.

A tag such as <text1> stands for words that another player wrote. In your last words it is shown as that text.`;

/** What an earlier attempt did. Its tags meant something only there. */
export function recapOf(steps: Step[]): string[] {
  return steps
    .filter(({ kind }) => kind === 'tool')
    .slice(-RECAP.steps)
    .map(({ tool, input, result, error }) => {
      const job = result as { status?: string; error?: object; result?: object } | undefined;
      const outcome = error ?? (job?.status ? { status: job.status, ...(job.error ?? job.result) } : result);
      const line = `${tool} ${JSON.stringify(input)} -> ${JSON.stringify(outcome)}`.replace(/<text\d+>/g, '...');
      return [...line].slice(0, RECAP.characters).join('');
    });
}

export function orderMessage(order: Order, goal: Goal, state: string, recap: string[] | null): string {
  const cause = order.startedOver ? 'ran out of steps, so find a shorter way' : 'was cut short';
  return [
    state,
    '',
    ...(recap
      ? [
          `An earlier attempt ${cause}. Do only what is left. Its last calls:`,
          ...(recap.length > 0 ? recap : ['none']),
          '',
        ]
      : []),
    order.player === null
      ? 'Nobody has a task for you, so you work on your standing goal.'
      : `The player ${order.player} said: ${order.request}`,
    `Goal ${goal.id}, doneWhen: ${JSON.stringify(goal.doneWhen)}`,
    'Task:',
    order.title,
  ].join('\n');
}

export const unmetMessage = (why: string): string =>
  `The world shows that the task is not done, so your words were not sent. ${why} Go on, or mark the goal blocked.`;
