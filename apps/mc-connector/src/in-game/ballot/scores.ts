import type { Ballot } from '@lodewright/contracts';
import { quoteString, stripFormatting } from '@lodewright/minecraft';

const OBJECTIVES = /\[(lw_v[0-9a-f]{8}n?)\]/g;

/** Named after the round's id and not its number, which a new database would use again. */
export const objectiveOf = (round: string): string => `lw_v${round.slice(0, 8)}`;

/** Holds a copy of the votes while they are counted. */
export const frozenObjectiveOf = (round: string): string => `${objectiveOf(round)}n`;

/** The ballots' objectives in the reply to `scoreboard objectives list`, but for those of `round`. */
export function leftoverObjectives(reply: string, round: string | null): string[] {
  const names = [...stripFormatting(reply).matchAll(OBJECTIVES)].map(([, name = '']) => name);
  return names.filter((name) => round === null || !name.startsWith(objectiveOf(round)));
}

export function votersOf(objective: string, range: string, botNames: string[]): string {
  return `@a[scores={${objective}=${range}}${botNames.map((name) => `,name=!${quoteString(name)}`).join('')}]`;
}

/** Reads the reply to `execute if entity`, whose wording differs between versions. Undefined if it is not one. */
export function parseCount(reply: string): number | undefined {
  const text = stripFormatting(reply).trim();
  if (text === 'Test failed') return 0;
  const count = /^Test passed[,.] count: (\d+)$/i.exec(text)?.[1];
  return count === undefined ? undefined : Number(count);
}

/** The scores that are a vote for nothing. A player can set their trigger to any int, and 0 is no vote. */
export function voidVotes({ entries }: Ballot): { range: string; why: string }[] {
  const open = entries.filter(({ denied }) => !denied).map(({ number }) => number);
  const again = `You have no vote now. Vote again for one of: ${open.join(', ')}.`;
  return [
    ...['..-1', `${entries.length + 1}..`].map((range) => ({ range, why: `There is no such entry. ${again}` })),
    ...entries
      .filter(({ denied }) => denied)
      .map(({ number }) => ({ range: String(number), why: `An operator removed entry ${number}. ${again}` })),
  ];
}
