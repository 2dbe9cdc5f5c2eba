import type { Game } from '../game/game.ts';
import { sendBlockChanges } from '../network/chunk-stream.ts';
import type { Player } from '../players/player.ts';
import { CommandError } from '../syntax/command-error.ts';
import { type Text, translate } from '../text/text.ts';
import { Call } from './call.ts';
import type { CommandTree } from './command-tree.ts';
import { parseCommand, type Stage } from './parse-command.ts';
import type { Source } from './source.ts';

const MAX_FORKS = 65536;

/** Returns every message of the command as plain text, with nothing between them. */
export function runFromRcon(game: Game, commands: CommandTree, command: string): string {
  let output = '';
  const place = { dimension: game.overworld, position: game.spawn, rotation: { yaw: 0, pitch: 0 } };
  run(commands, command.replace(/^\//, ''), {
    game,
    sender: undefined,
    entity: undefined,
    level: 4,
    name: { text: 'Rcon' },
    ...place,
    stores: [],
    output: (text) => (output += game.plain(text)),
  });
  return output;
}

export function runFromPlayer(game: Game, commands: CommandTree, player: Player, command: string): void {
  const { dimension, position, rotation, permissionLevel: level, displayName: name } = player;
  run(commands, command, {
    game,
    sender: player,
    entity: player,
    level,
    name,
    dimension,
    position,
    rotation,
    stores: [],
    output: (text) => player.tell(text),
  });
}

function run(commands: CommandTree, command: string, source: Source): void {
  const fail = (text: Text): void => source.output({ text: '', color: 'red', extra: [text] });
  try {
    runStages(parseCommand(commands, command, source.level), source);
  } catch (error) {
    if (error instanceof CommandError) {
      fail(error.text);
      const context = error.context();
      if (context) fail(context);
    } else {
      source.game.log.error(`Command exception: /${command}`, error);
      fail(translate('command.failed'));
    }
  }
  sendBlockChanges(source.game);
}

function runStages(stages: Stage[], origin: Source): void {
  let sources = [origin];
  let forked = false;
  for (const [index, { node, values }] of stages.entries()) {
    const last = index === stages.length - 1;
    forked ||= !last && node.forks === true;
    const next: Source[] = [];
    for (const source of sources) {
      const call = new Call(source, values);
      try {
        if (last) {
          const result = node.run?.(call) ?? 0;
          for (const store of source.stores) store(true, result);
        } else {
          next.push(...(node.modify?.(call) ?? [source]));
        }
      } catch (error) {
        if (!(error instanceof CommandError)) throw error;
        for (const store of source.stores) store(false, 0);
        // After a fork the game drops failures, so silence does not mean success.
        if (!forked) throw error;
      }
      if (next.length >= MAX_FORKS) return;
    }
    sources = next;
  }
}
