import { outside, type Player } from '@lodewright/contracts';
import type { Entry, Round } from './state.ts';

// All of these are MiniMessage. What a player chose, their name included, is marked so that it stays plain text.
const name = (player: Player): string => outside(player.name);
const votes = ({ votes }: Entry): string => `${votes} ${votes === 1 ? 'vote' : 'votes'}`;

export const roundStarted = ({ number, submitters }: Round): string =>
  `<gold>Prompt vote, round ${number}.</gold> Picked to write a prompt: ${submitters.map(name).join(', ')}.`;

export const yourTurn = ({ rules }: Round): string =>
  `<green>It is your turn.</green> Within ${rules['submit-seconds']} s, tell the agent what to do: <yellow>!prompt TEXT</yellow>, in up to ${rules['max-prompt-length']} characters.`;

export const entryTaken = (text: string, replaces: boolean): string =>
  `<green>Your entry is ${replaces ? 'replaced' : 'in'}:</green> ${outside(text)}`;

export const entryArrived = (player: Player, text: string): string =>
  `<gray>Entry from ${name(player)}:</gray> ${outside(text)}`;

export const howToDeny = '<gray>Operators see each entry as it arrives. To remove one: !admin denyprompt PLAYER';

export const youAreDenied = '<red>An operator has barred your entry from this round.';

export const denied = (player: Player): string => `<gray>${name(player)} is denied for this round.`;

export const entryRemoved = ({ number, player }: Entry): string =>
  `<gold>Entry ${number}, by ${name(player)}, was removed.</gold> If you voted for it, vote again.`;

export function won(entry: Entry, { tied, left }: { tied: boolean; left: Entry | undefined }): string {
  const instead = left ? `${name(left.player)} had more votes, but has left. ` : '';
  const how = tied ? ', in a tie broken at random' : '';
  return `<gold>${instead}${name(entry.player)} wins with ${votes(entry)}${how}:</gold> ${outside(entry.text)}`;
}

export const ENDINGS = {
  no_entries: '<gray>There is no prompt to vote on, so this round is skipped.',
  no_votes: '<gray>Nobody voted, so this round is skipped.',
  winners_left: '<gray>Everyone whose prompt got a vote has left, so this round is skipped.',
  abandoned: '<gray>The round of the prompt vote was cut off, and is abandoned.',
};

export const problem = (wording: string): string => `<red>${wording}`;
