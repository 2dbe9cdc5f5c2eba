import type { GameEventData, GameEventKind, Place, Player } from '@lodewright/contracts';
import type { LogEvent, LogLine } from '@lodewright/minecraft';

/** The game as one poll found it. */
export interface Snapshot {
  /** `place` is known while anybody is, or just was, outside the overworld. */
  players: (Player & { dimension: string; place?: Place })[];
  /** Absent while nobody is online. */
  timeOfDay?: number;
}

/** A death or an advancement of a player who is online. */
export interface PlayerAnnouncement extends Pick<GameEventData<'player_died'>, 'inventory' | 'inventoryAt'> {
  key: string;
  player: Player;
  /** The last of its arguments. */
  subject: string;
  message: string;
  /** Where they died. */
  position?: Place;
}

/** How to tell one kind of event from each source that can show it. The log's word is only a claim. */
export interface Detector<Data = object> {
  kind: GameEventKind;
  fromLog?(event: LogEvent | undefined, line: LogLine): Data | false;
  fromPoll?(now: Snapshot, before: Snapshot): Data[];
  fromChat?(player: Player, text: string): Data | false;
  fromAnnouncement?(announcement: PlayerAnnouncement): Data | false;
}

export const defineDetector = <Kind extends GameEventKind>(
  detector: { kind: Kind } & Detector<GameEventData<NoInfer<Kind>>>,
): Detector => detector;
