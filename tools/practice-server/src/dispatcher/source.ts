import type { Entity } from '../entities/entity.ts';
import type { Game } from '../game/game.ts';
import { Player } from '../players/player.ts';
import { CommandError } from '../syntax/command-error.ts';
import { type Text, translate } from '../text/text.ts';
import type { Dimension } from '../world/dimension.ts';
import type { Position, Rotation } from '../world/position.ts';

/** Who runs a command, and where. `execute` changes the copy that it passes on, but never its sender or level. */
export interface Source {
  readonly game: Game;
  /** The player who typed the command. RCON has none. */
  readonly sender: Player | undefined;
  readonly level: number;
  readonly output: (text: Text) => void;
  readonly name: Text;
  readonly entity: Entity | undefined;
  readonly dimension: Dimension;
  readonly position: Position;
  readonly rotation: Rotation;
  /** What `execute store` wants to be told. */
  readonly stores: ((success: boolean, result: number) => void)[];
}

export function entityOf({ entity }: Source): Entity {
  if (!entity) throw new CommandError('permissions.requires.entity');
  return entity;
}

export function playerOf({ entity }: Source): Player {
  if (!(entity instanceof Player)) throw new CommandError('permissions.requires.player');
  return entity;
}

export function reply({ game, sender, output }: Source, text: Text): void {
  if (!sender || game.rule('sendCommandFeedback')) output(text);
}

/** Feedback on a change, which other operators and the log also get. */
export function report(source: Source, text: Text): void {
  const { game, sender } = source;
  reply(source, text);
  if (!sender && !game.properties.broadcastRconToOps) return;
  const notice = { ...translate('chat.type.admin', source.name, text), color: 'gray', italic: true };
  if (game.rule('sendCommandFeedback')) {
    for (const player of game.players) if (player !== sender && player.permissionLevel > 0) player.tell(notice);
  }
  if (game.rule('logAdminCommands')) game.log.info(game.plain(notice));
}
