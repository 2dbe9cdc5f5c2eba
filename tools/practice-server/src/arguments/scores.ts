import type { Argument } from '../dispatcher/argument.ts';
import type { Game } from '../game/game.ts';
import type { Objective, Team } from '../scoreboard/scoreboard.ts';
import { fail } from '../syntax/command-error.ts';
import type { Text } from '../text/text.ts';
import { readSelector } from './selector-parser.ts';
import { select } from './selector.ts';

export interface ScoreHolder {
  holder: string;
  displayName: Text;
}

export function objective(name: string): Argument<Objective> {
  return {
    name,
    parser: 'minecraft:objective',
    read(reader) {
      const typed = reader.word();
      return ({ game }) => game.level.objectives.get(typed) ?? fail('arguments.objective.notFound', typed);
    },
  };
}

export const team: Argument<Team> = {
  name: 'team',
  parser: 'minecraft:team',
  read(reader) {
    const typed = reader.word();
    return ({ game }) => game.level.teams.get(typed) ?? fail('team.notFound', typed);
  },
};

export function trackedHolders({ level }: Game): string[] {
  return [...new Set([...level.objectives.values()].flatMap(({ scores }) => [...scores.keys()]))];
}

function named(game: Game, holder: string): ScoreHolder {
  // From 1.20.3 feedback shows an entity's display name where it showed the name on the scoreboard.
  const entity = game.version.atLeast('1.20.3')
    ? [...game.entities].find((candidate) => candidate.holder === holder)
    : undefined;
  return { holder, displayName: entity?.displayName ?? { text: holder } };
}

/** A selector, `*` for all that have a score, or any word. */
export function scoreHolders(name: string, multiple = true): Argument<[ScoreHolder, ...ScoreHolder[]]> {
  return {
    name,
    parser: 'minecraft:score_holder',
    properties: { unused: 0, allowMultiple: Number(multiple) },
    read(reader, version, level) {
      const selector = reader.peek() === '@' ? readSelector(reader, version, level) : undefined;
      if (selector && !multiple && selector.limit > 1) throw reader.error('argument.entity.toomany');
      const typed = selector ? '' : reader.take(/[^ ]*/y);
      return (source) => {
        const { game } = source;
        const everyone = multiple && typed === '*' ? trackedHolders(game) : [];
        const holders = selector
          ? select(selector, source).map(({ holder }) => holder)
          : typed === '*'
            ? everyone
            : [typed];
        const [first, ...rest] = holders.map((holder) => named(game, holder));
        return [first ?? fail(selector ? 'argument.entity.notfound.entity' : 'argument.scoreHolder.empty'), ...rest];
      };
    },
  };
}
