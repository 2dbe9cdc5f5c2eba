import { COMMAND_LIFETIME_MINUTES } from '@lodewright/contracts';
import type { Span } from '@lodewright/minecraft';
import { problem } from '../../game/chat/chat.ts';
import { button } from '../../game/chat/trigger.ts';
import type { Standing } from '../../game/players/standing.ts';
import { BOT, type CommandDefinition, COMMANDS } from './command-table.ts';
import type { TypedCommand } from './typed-command.ts';

const OFFLINE_MODE =
  'This server is in offline mode, where anybody can join under your name, so operator commands are off. If a proxy or a login plugin checks names, set trust-offline-names.';

const grey = (text: string): Span => ({ text, style: { color: 'gray' } });

export function refusal(name: string, standing: Exclude<Standing, 'operator'>, minLevel: number): Span[] {
  if (standing === 'unverified') return problem(OFFLINE_MODE);
  if (standing === 'level_too_low')
    return problem(`Only operators of level ${minLevel} may use !${name}. The setting is min-op-level.`);
  return problem(`Only operators may use !${name}. !help lists what you may use.`);
}

export function help(
  standing: Standing,
  commandsBot: boolean,
  added: CommandDefinition[],
  isBotAlone: boolean,
): Span[] {
  const works = ({ needsRcon }: { needsRcon?: boolean }): boolean => !(isBotAlone && needsRcon);
  const usable = [...COMMANDS, ...added]
    .filter(works)
    .filter((command) => (command === BOT ? commandsBot : !command.privileged || standing === 'operator'));
  return [
    { text: 'Lodewright commands that you may use:', style: { color: 'gold' } },
    ...usable
      .flatMap((command) => command.help.filter(works))
      .flatMap(({ usage, does }) => [{ text: `\n!${usage}` }, grey(` ${does}`)]),
    ...(standing === 'unverified' ? [grey(`\n${OFFLINE_MODE}`)] : []),
  ];
}

export function serviceDown(service: string): Span[] {
  return problem(
    `The ${service} service is not answering. Your command will run if it is back within ${COMMAND_LIFETIME_MINUTES} minutes.`,
  );
}

/** The command is also written out, since Bedrock players cannot click. */
export function confirmationRequest(
  { definition, text, slash, run }: TypedCommand,
  trigger: string,
  seconds: number,
): Span[] {
  return [
    { text: 'Did you send this? ', style: { color: 'gold' } },
    { text: run ? text : `${slash ? '/' : '!'}${definition.name} ${text}`.trim() },
    { text: '\n' },
    button('Confirm', 'green', trigger, 'Runs it with your rights'),
    grey(` or type ${trigger} within ${seconds} s. If you did not send it, do nothing.`),
  ];
}
