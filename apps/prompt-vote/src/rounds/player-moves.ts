import { Failure, outside, type Player } from '@lodewright/contracts';
import { denied, entryArrived, entryRemoved, entryTaken, youAreDenied } from './announcements.ts';
import { skip } from './phases.ts';
import {
  amend,
  isDenied,
  type Round,
  say,
  standingEntries,
  stay,
  type Step,
  type StepContext,
  type VoteState,
} from './state.ts';

/** Commands are timed by mc-connector, which may be on another machine. */
const CLOCK_SKEW_MS = 5_000;
// Voters could not see these, and a model could read them. Joiners and the emoji selector stay: some scripts need them.
const INVISIBLE = /(?!\u200c|\u200d|\ufe0f)\p{Default_Ignorable_Code_Point}/gu;
const BLANK = /^[\s\p{Default_Ignorable_Code_Point}]*$/u;

export interface Typed {
  player: Player;
  text: string;
  heardAt: number;
  proven: boolean;
}

const refused = (message: string): Failure => new Failure('refused', message);

function roundUnderWay({ round }: VoteState, { rules }: StepContext): Round {
  if (round) return round;
  const why = rules.enabled
    ? 'No round is under way. Wait for the next one.'
    : 'The prompt vote is off on this server.';
  throw new Failure('no_round', why);
}

function requireFresh(round: Round, { heardAt }: Typed): void {
  if (heardAt >= round.phaseStartedAt - CLOCK_SKEW_MS) return;
  throw refused('A command of yours was delayed, and its moment has passed. Send it again if you still mean it.');
}

export function submit(state: VoteState, typed: Typed, world: StepContext): Step {
  const { player, heardAt } = typed;
  const round = roundUnderWay(state, world);
  const earlier = round.entries.find((entry) => entry.player.uuid === player.uuid);
  if (earlier && earlier.heardAt >= heardAt) return stay(state);
  if (!round.submitters.some(({ uuid }) => uuid === player.uuid))
    throw refused('You were not picked for this round. Everyone gets a turn, and everyone may vote.');
  if (isDenied(round, player)) throw refused('An operator has barred you from sending a prompt in this round.');
  if (round.phase !== 'submit') throw refused('The time to send a prompt is over for this round.');
  requireFresh(round, typed);

  const text = typed.text.replace(INVISIBLE, '').trim();
  const [length, limit] = [[...text].length, round.rules['max-prompt-length']];
  if (BLANK.test(text)) throw refused('Your prompt is blank. Say what you want, such as: !prompt make it rain');
  if (length > limit) throw refused(`Your prompt is too long: ${length} characters, of at most ${limit}. Shorten it.`);
  // It would run in this player's name and on their budget, and a line of the log can be forged.
  if (!typed.proven) return stay(state, { type: 'confirm', player, text });

  const entry = { player, text, heardAt, number: null, votes: null };
  const entries = earlier ? round.entries.map((old) => (old === earlier ? entry : old)) : [...round.entries, entry];
  return amend(state, round, { entries }, say(entryTaken(text, earlier !== undefined), player), {
    type: 'tell-operators',
    message: entryArrived(player, text),
  });
}

export function vote(state: VoteState, typed: Typed, world: StepContext): Step {
  const { player, text, heardAt } = typed;
  const round = roundUnderWay(state, world);
  if ((round.typedAt[player.uuid] ?? -Infinity) >= heardAt) return stay(state);
  if (round.phase === 'submit') throw refused('Voting has not begun. The ballot comes once the prompts are in.');
  if (round.phase !== 'vote') throw refused('Voting is over for this round.');
  requireFresh(round, typed);

  const number = /^\d{1,9}$/.test(text) ? Number(text) : NaN;
  const choices = standingEntries(round).map((entry) => entry.number);
  if (!choices.includes(number)) {
    const removed = round.entries.some((entry) => entry.number === number);
    const why = removed ? `An operator removed entry ${number}.` : 'There is no such entry.';
    throw refused(`${why} Type !vote and one of: ${choices.join(', ')}.`);
  }
  // Whoever can forge a line of the log could otherwise vote for everybody.
  if (!typed.proven) return stay(state, { type: 'confirm', player, text, command: 'vote' });
  const typedAt = { ...round.typedAt, [player.uuid]: heardAt };
  return amend(state, round, { typedAt }, { type: 'cast', round: round.id, player: player.name, number });
}

/** `by` is the operator who typed it, if it was typed. The entry's votes go when the ballot is next tended. */
export function deny(state: VoteState, who: string, by: Player | undefined, world: StepContext): Step {
  if (who === '') throw new Failure('invalid_input', 'Name a player: !admin denyprompt PLAYER');
  const round = roundUnderWay(state, world);
  if (round.phase === 'running')
    throw new Failure('busy', 'The winning prompt is already running. End it with !admin stop, or cancel its run.');
  // In offline mode two names can differ by case alone, so the exact one comes first.
  const player =
    round.submitters.find(({ name }) => name === who) ??
    round.submitters.find(({ name, uuid }) => [name.toLowerCase(), uuid].includes(who.toLowerCase()));
  if (!player) {
    const picked = round.submitters.map(({ name }) => outside(name)).join(', ');
    throw new Failure('not_found', `That player was not picked for this round. These were: ${picked}.`);
  }
  const answer = by ? [say(denied(player), by)] : [];
  if (isDenied(round, player)) return stay(state, ...answer);

  const after = { ...round, denied: [...round.denied, player.uuid] };
  const told = [...answer, say(youAreDenied, player)];
  if (round.phase !== 'submit' && standingEntries(after).length === 0) {
    const skipped = skip(state, after, 'no_entries', world.now);
    return stay(skipped.state, ...told, ...skipped.effects);
  }
  const onBallot = round.entries.filter((entry) => entry.player.uuid === player.uuid && entry.number !== null);
  return amend(state, after, {}, ...told, ...onBallot.map((entry) => say(entryRemoved(entry))));
}
