import { bracketed, type Text } from '../text/text.ts';

export interface Score {
  value: number;
  /** Whether the holder may use `trigger` on it, once. */
  enabled: boolean;
  /** What the sidebar shows in place of the holder. */
  displayName?: Text;
}

export interface Objective {
  name: string;
  criterion: string;
  displayName: Text;
  hidesNumbers?: boolean;
  /** By holder: a player's name, another entity's UUID, or any word. */
  scores: Map<string, Score>;
}

export interface Team {
  name: string;
  displayName: Text;
  prefix: Text;
  suffix: Text;
  color?: string;
  members: Set<string>;
}

export function scoreFor(objective: Objective, holder: string): Score {
  const score = objective.scores.get(holder) ?? { value: 0, enabled: false };
  objective.scores.set(holder, score);
  return score;
}

export function teamOf({ teams }: { teams: Map<string, Team> }, holder: string): Team | undefined {
  return [...teams.values()].find((team) => team.members.has(holder));
}

export function withTeamStyle(team: Team | undefined, name: Text): Text {
  return team ? { text: '', color: team.color, extra: [team.prefix, name, team.suffix] } : name;
}

/** How feedback names an objective or a team. */
export function label({ name, displayName }: Objective | Team): Text {
  return bracketed({ ...displayName, hover: { action: 'show_text', text: { text: name } } });
}
