import {
  checkBeforeFiring,
  checkTriggers,
  type InputOf,
  noteRuleCommand,
  type OutputOf,
  RULE_LIMITS,
  watchForRules,
} from '@lodewright/contracts';
import { Handles } from '@lodewright/service';
import { Controller } from '@nestjs/common';
import { Operators } from '../game/players/operators.ts';
import { ServerConfig } from '../server/config/server-config.ts';
import { readLogClock } from '../server/log/log-clock.ts';
import { Rcon } from '../server/rcon/rcon.ts';
import { BoxWatch, MOVE } from './rules/box-watch.ts';
import { Causes } from './rules/causes.ts';
import { RuleProperty } from './rules/rule-property.ts';
import { RuleWords } from './commands/rule-words.ts';
import { ScoreWatch } from './rules/score-watch.ts';
import { WatchedRules } from './rules/watched-rules.ts';

const MOVES = /\b(tp|teleport|spreadplayers) /;
/** Dusk, dawn and a change of dimension are found by a poll, which comes within this time. */
const POLLED_WITHIN_MS = 6_000;

@Controller()
export class RulesController {
  constructor(
    private readonly boxes: BoxWatch,
    private readonly config: ServerConfig,
    private readonly causes: Causes,
    private readonly operators: Operators,
    private readonly property: RuleProperty,
    private readonly rcon: Rcon,
    private readonly rules: WatchedRules,
    private readonly scores: ScoreWatch,
    private readonly words: RuleWords,
  ) {}

  @Handles(watchForRules)
  async watch({ rules, readAt }: InputOf<typeof watchForRules>): Promise<OutputOf<typeof watchForRules>> {
    await this.rules.replace(rules, readAt);
    return { timeZone: rules.some(({ on }) => on.some((each) => 'cron' in each)) ? await this.timeZone() : undefined };
  }

  @Handles(checkTriggers)
  async check({ on }: InputOf<typeof checkTriggers>): Promise<OutputOf<typeof checkTriggers>> {
    for (const trigger of on) {
      if ('score' in trigger) await this.scores.check(trigger.score);
      if ('command' in trigger) this.words.check(trigger.command);
    }
    return { timeZone: await this.timeZone() };
  }

  @Handles(checkBeforeFiring)
  async checkAuthor({ author }: InputOf<typeof checkBeforeFiring>): Promise<OutputOf<typeof checkBeforeFiring>> {
    const isOperator = author !== undefined && (await this.operators.standingOf(author)) === 'operator';
    return { isGameUp: this.rcon.link.status.state === 'connected', isOperator };
  }

  @Handles(noteRuleCommand)
  async note({ rule, command, chain, succeeded }: InputOf<typeof noteRuleCommand>): Promise<Record<string, never>> {
    const [moves, scores] = [MOVES.test(command), this.scores.namedIn(command)];
    if (moves) await this.boxes.sweep();
    for (const score of scores) await this.scores.readNow(score);
    const topics = [...scores, ...(moves ? [MOVE] : [])];
    if (succeeded === undefined) {
      this.causes.add({ rule, command, chain }, topics, RULE_LIMITS.seconds * 1000);
      return {};
    }
    this.causes.end(rule, topics);
    const polled = [
      ...(moves ? ['dimension_changed'] : []),
      ...(/\btime (set|add) /.test(command) ? ['dusk', 'dawn'] : []),
    ];
    if (succeeded) this.causes.add({ rule, command, chain }, polled, POLLED_WITHIN_MS);
    await this.property.note(rule, command, succeeded);
    return {};
  }

  private async timeZone(): Promise<string> {
    const { 'time-zone': named, directory, 'log-encoding': encoding } = this.config.settings;
    if (named) return named;
    const shown = directory === undefined ? undefined : (await readLogClock(directory, encoding)).zone;
    return shown ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
  }
}
