import { players } from '../arguments/entities.ts';
import { boolean, gameMode, integer, time } from '../arguments/primitives.ts';
import type { Argument } from '../dispatcher/argument.ts';
import type { Call } from '../dispatcher/call.ts';
import { type CommandTree, OPTIONAL } from '../dispatcher/command-tree.ts';
import { playerOf } from '../dispatcher/source.ts';
import { DAY } from '../game/daylight.ts';
import { GAME_RULES, type GameRule } from '../game/game-rules.ts';
import { DIFFICULTIES, type Level } from '../game/level.ts';
import { sendDifficulty, sendTime, sendWeather } from '../network/level-packets.ts';
import { fail } from '../syntax/command-error.ts';
import { translate } from '../text/text.ts';

const TIMES = { day: 1000, noon: 6000, night: 13000, midnight: 18000 };
const ticks = time('time', 0);
const duration = time('duration', 1);
const target = players('target');

/** The commands that set the time, the weather, the difficulty, game rules and game modes. */
export function addSettingCommands(tree: CommandTree): void {
  for (const add of [addTime, addWeather, addDifficulty, addGameRule, addGameMode]) add(tree);
}

function addTime(tree: CommandTree): void {
  const set = (call: Call, dayTime: number, shown = dayTime): number => {
    call.game.level.dayTime = dayTime;
    call.game.players.forEach(sendTime);
    call.report('commands.time.set', shown);
    return dayTime % DAY;
  };
  for (const [name, value] of Object.entries(TIMES)) tree.add(['time set', name], (call) => set(call, value));
  tree.add(['time set', ticks], (call) => set(call, call.get(ticks)));
  tree.add(['time add', ticks], (call) => {
    const dayTime = call.game.level.dayTime + call.get(ticks);
    return set(call, dayTime, dayTime % DAY);
  });

  const queries: Record<string, (level: Level) => number> = {
    daytime: ({ dayTime }) => dayTime % DAY,
    gametime: ({ gameTime }) => gameTime,
    day: ({ dayTime }) => Math.floor(dayTime / DAY),
  };
  for (const [name, query] of Object.entries(queries)) {
    tree.add(['time query', name], (call) => {
      const value = query(call.game.level);
      call.reply('commands.time.query', value);
      return value;
    });
  }
}

function addWeather(tree: CommandTree): void {
  for (const weather of ['clear', 'rain', 'thunder'] as const) {
    tree.add(['weather', weather, OPTIONAL, duration], (call) => {
      call.game.level.weather = weather;
      call.game.players.forEach(sendWeather);
      call.report(`commands.weather.set.${weather}`);
      return call.optional(duration) ?? -1;
    });
  }
}

function addDifficulty(tree: CommandTree): void {
  tree.add(['difficulty'], (call) => {
    const { difficulty } = call.game.level;
    call.reply('commands.difficulty.query', translate(`options.difficulty.${difficulty}`));
    return DIFFICULTIES.indexOf(difficulty);
  });
  for (const difficulty of DIFFICULTIES) {
    tree.add(['difficulty', difficulty], (call) => {
      if (call.game.level.difficulty === difficulty) fail('commands.difficulty.failure', difficulty);
      call.game.level.difficulty = difficulty;
      call.game.players.forEach(sendDifficulty);
      call.report('commands.difficulty.success', translate(`options.difficulty.${difficulty}`));
      return 0;
    });
  }
}

function addGameRule(tree: CommandTree): void {
  for (const rule of Object.keys(GAME_RULES) as GameRule[]) {
    const [initial, renamed] = GAME_RULES[rule];
    const value: Argument<boolean | number> = typeof initial === 'boolean' ? boolean('value') : integer('value');
    const name = tree.version.atLeast('1.21.11') ? renamed : rule;
    for (const literal of name === rule ? [name] : [name, `minecraft:${name}`]) {
      tree.add(['gamerule', literal, OPTIONAL, value], (call) => {
        const given = call.optional(value);
        if (given === undefined) {
          call.reply('commands.gamerule.query', name, String(call.game.rule(rule)));
        } else {
          call.game.level.rules.set(rule, given);
          call.report('commands.gamerule.set', name, String(given));
        }
        return Number(call.game.rule(rule));
      });
    }
  }
}

function addGameMode(tree: CommandTree): void {
  tree.add(['gamemode', gameMode, OPTIONAL, target], (call) => {
    const mode = call.get(gameMode);
    const name = translate(`gameMode.${mode}`);
    const changed = (call.optional(target) ?? [playerOf(call.source)]).filter((player) => player.gameMode !== mode);
    for (const player of changed) {
      player.setGameMode(mode);
      if (player === call.source.entity) {
        call.report('commands.gamemode.success.self', name);
      } else {
        if (call.game.rule('sendCommandFeedback')) player.tell(translate('gameMode.changed', name));
        call.report('commands.gamemode.success.other', player.displayName, name);
      }
    }
    return changed.length;
  });
}
