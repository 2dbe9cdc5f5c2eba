import type { Player } from '../players/player.ts';
import type { Objective, Score } from '../scoreboard/scoreboard.ts';
import { wireText } from '../text/text-writer.ts';
import type { Text } from '../text/text.ts';

const SIDEBAR = 1;
const ACTIONS = { add: 0, remove: 1, change: 2 };
const BLANK_FORMAT = 0;

interface Sent {
  objective: Objective;
  heading: string;
  lines: Map<string, { value: number; displayName: Text | undefined }>;
}

/** A client keeps its scoreboard through a respawn, so this is not part of its view. */
const sentTo = new WeakMap<Player, Sent>();

function sendObjective({ connection, game }: Player, objective: Objective, action: keyof typeof ACTIONS): void {
  connection.send('scoreboard_objective', {
    name: objective.name,
    action: ACTIONS[action],
    displayText: wireText(objective.displayName, game.version),
    type: 0,
    number_format: objective.hidesNumbers ? BLANK_FORMAT : undefined,
  });
}

function sendScore({ connection, game }: Player, { name }: Objective, holder: string, score?: Score): void {
  if (!score && game.version.atLeast('1.20.3'))
    return connection.send('reset_score', { entity_name: holder, objective_name: name });
  connection.send('scoreboard_score', {
    itemName: holder,
    action: score ? 0 : 1,
    scoreName: name,
    value: score?.value,
    display_name: score?.displayName && wireText(score.displayName, game.version),
  });
}

/** Sends what has changed in the sidebar. As in the game, a client hears only of an objective that is displayed. */
export function sendSidebar(player: Player): void {
  const { level } = player.game;
  const objective = level.sidebar === undefined ? undefined : level.objectives.get(level.sidebar);
  let sent = sentTo.get(player);
  if (sent && sent.objective !== objective) {
    sendObjective(player, sent.objective, 'remove');
    sentTo.delete(player);
    sent = undefined;
  }
  if (!objective) return;

  const heading = JSON.stringify([objective.displayName, objective.hidesNumbers]);
  if (!sent) {
    sentTo.set(player, (sent = { objective, heading, lines: new Map() }));
    sendObjective(player, objective, 'add');
    player.connection.send('scoreboard_display_objective', { position: SIDEBAR, name: objective.name });
  } else if (sent.heading !== heading) {
    sent.heading = heading;
    sendObjective(player, objective, 'change');
  }
  for (const holder of sent.lines.keys())
    if (!objective.scores.has(holder) && sent.lines.delete(holder)) sendScore(player, objective, holder);
  for (const [holder, score] of objective.scores) {
    const { value, displayName } = score;
    const before = sent.lines.get(holder);
    if (before?.value === value && before.displayName === displayName) continue;
    sent.lines.set(holder, { value, displayName });
    sendScore(player, objective, holder, score);
  }
}
