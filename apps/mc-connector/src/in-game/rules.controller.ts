import {
  checkBeforeFiring,
  checkTriggers,
  type InputOf,
  noteRuleCommand,
  type OutputOf,
  watchForRules,
} from '@lodewright/contracts';
import { Handles } from '@lodewright/service';
import { Controller } from '@nestjs/common';
import { Operators } from '../game/players/operators.ts';
import { ServerConfig } from '../server/config/server-config.ts';
import { readLogClock } from '../server/log/log-clock.ts';
import { Rcon } from '../server/rcon/rcon.ts';
import { BoxWatch } from './rules/box-watch.ts';
import { EventTriggers } from './rules/event-triggers.ts';
import { RuleProperty } from './rules/rule-property.ts';
import { RuleWords } from './commands/rule-words.ts';
import { ScoreWatch } from './rules/score-watch.ts';
import { WatchedRules } from './rules/watched-rules.ts';

const MOVES = /\b(tp|teleport|spreadplayers) /;

@Controller()
export class RulesController {
  constructor(
    private readonly boxes: BoxWatch,
    private readonly config: ServerConfig,
    private readonly events: EventTriggers,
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
  async note({ rule, command, after }: InputOf<typeof noteRuleCommand>): Promise<Record<string, never>> {
    if (MOVES.test(command)) await this.boxes.sweep(after?.chain);
    await this.scores.readNamedIn(command, after?.chain);
    if (after) this.events.expectFrom(command, after.chain);
    if (after) await this.property.note(rule, command, after.succeeded);
    return {};
  }

  private async timeZone(): Promise<string> {
    const { 'time-zone': named, directory, 'log-encoding': encoding } = this.config.settings;
    if (named) return named;
    const shown = directory === undefined ? undefined : (await readLogClock(directory, encoding)).zone;
    return shown ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
  }
}
