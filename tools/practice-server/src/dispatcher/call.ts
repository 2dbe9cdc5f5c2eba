import type { Game } from '../game/game.ts';
import { type Text, type TextArgument, translate } from '../text/text.ts';
import type { Argument, Resolver } from './argument.ts';
import { reply, report, type Source } from './source.ts';

export type Values = ReadonlyMap<Argument<unknown>, Resolver<unknown>>;

/** What a command's handler is given: its source, its arguments, and ways to answer. */
export class Call {
  readonly game: Game;

  constructor(
    readonly source: Source,
    private readonly values: Values,
  ) {
    this.game = source.game;
  }

  get<T>(argument: Argument<T>): T {
    const resolve = this.values.get(argument);
    if (!resolve) throw new Error(`The command has no argument ${argument.name}`);
    return resolve(this.source) as T;
  }

  optional<T>(argument: Argument<T>): T | undefined {
    return this.values.has(argument) ? this.get(argument) : undefined;
  }

  /** Answers the sender alone. */
  reply(key: string, ...values: TextArgument[]): void {
    reply(this.source, translate(key, ...values));
  }

  /** Answers the sender, and tells the other operators and the log. */
  report(key: string, ...values: TextArgument[]): void {
    report(this.source, translate(key, ...values));
  }

  /** Reports `key.single` with the one target's name, or `key.multiple` with the number of targets. */
  reportOn(
    targets: { displayName: Text }[],
    key: string,
    values: (who: TextArgument) => TextArgument[] = (who) => [who],
  ): number {
    const only = targets.length === 1 ? targets[0] : undefined;
    this.report(`${key}.${only ? 'single' : 'multiple'}`, ...values(only?.displayName ?? targets.length));
    return targets.length;
  }
}
