import type { Ballot } from '@lodewright/contracts';
import { printableLine, type Span } from '@lodewright/minecraft';
import { objectiveOf } from './scores.ts';

/** The commands are also written out, since Bedrock players cannot click. */
export function ballotMessage({ round, entries }: Ballot): Span[] {
  const trigger = `/trigger ${objectiveOf(round)} set`;
  const lines = entries
    .filter(({ denied }) => !denied)
    .flatMap(({ number, player, text }): Span[] => {
      const click = { action: 'run_command', command: `${trigger} ${number}` } as const;
      return [
        { text: '\n' },
        { text: `[${number}] `, style: { color: 'green', bold: true }, click, hover: `Vote for ${number}` },
        { text: printableLine(`${player}: ${text}`), click },
      ];
    });
  return [
    { text: 'Vote for the prompt that the agent will run:', style: { color: 'gold' } },
    ...lines,
    { text: `\nClick one, or type !vote N or ${trigger} N. You may change your vote.`, style: { color: 'gray' } },
  ];
}
