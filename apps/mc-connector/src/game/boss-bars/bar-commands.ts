import { type InputOf, plainWording, type showBossBar } from '@lodewright/contracts';
import { printableLine, printComponent } from '@lodewright/minecraft';
import { audience } from '../chat/audience.ts';

export type Bar = InputOf<typeof showBossBar>;

const DEFAULT_MAX = 100;

/** The commands that turn `shown` into `bar`. Each is announced to operators, so only what changed is sent. */
export function barCommands(bar: Bar, shown: Bar | undefined): string[] {
  const id = `lodewright:${bar.id}`;
  const title = printComponent([{ text: printableLine(plainWording(bar.title)) }], undefined);
  const valueOf = ({ progress }: Bar): number => Math.round(progress * DEFAULT_MAX);
  return [
    !shown && `bossbar add ${id} ${title}`,
    shown && shown.title !== bar.title && `bossbar set ${id} name ${title}`,
    shown?.color !== bar.color && `bossbar set ${id} color ${bar.color}`,
    (!shown || valueOf(shown) !== valueOf(bar)) && `bossbar set ${id} value ${valueOf(bar)}`,
    // A selector is resolved once, so a bar for everyone is aimed again, for those who have joined since.
    (!shown || bar.player === undefined || shown.player !== bar.player) &&
      `bossbar set ${id} players ${audience(bar.player)}`,
  ].filter((command) => typeof command === 'string');
}

export function removalCommand(id: string): string {
  return `bossbar remove lodewright:${id}`;
}
