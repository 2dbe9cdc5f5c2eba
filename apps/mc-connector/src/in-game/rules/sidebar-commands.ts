import { isAtLeast, printableLine, printComponent } from '@lodewright/minecraft';
import { styled } from '../../game/chat/chat.ts';

/** From this version a line can show any text, and its number can be hidden. */
const TEXT_LINES = '1.20.3';
const TOP_SCORE = 15;
const MAX_HOLDER = 40;

export interface Sidebar {
  title: string;
  lines: string[];
}

/** Before that, a line is its score holder's name: one word, which must not read as a selector or be hidden by a `#`. */
function asHolders(lines: string[]): string[] {
  const holders: string[] = [];
  for (const line of lines) {
    const text = printableLine(styled(line).reduce((all, span) => all + span.text, ''));
    let holder = text.replace(/\s|^[@#*]|^$/g, '_').slice(0, MAX_HOLDER);
    while (holders.includes(holder)) holder += '_';
    holders.push(holder);
  }
  return holders;
}

/** The commands that turn `shown` into `next`. Each is announced to operators, so only what changed is sent. */
export function sidebarCommands(
  objective: string,
  next: Sidebar,
  shown: Sidebar | undefined,
  version: string | undefined,
): string[] {
  const hasText = version === undefined || isAtLeast(version, TEXT_LINES);
  const print = (text: string): string => printComponent(styled(text), version);
  const holdersOf = (lines: string[]): string[] => (hasText ? lines.map((_, row) => `line${row}`) : asHolders(lines));
  const [before, after] = [holdersOf(shown?.lines ?? []), holdersOf(next.lines)];
  return [
    !shown && `objectives remove ${objective}`,
    !shown && `objectives add ${objective} dummy ${print(next.title)}`,
    !shown && hasText && `objectives modify ${objective} numberformat blank`,
    shown && shown.title !== next.title && `objectives modify ${objective} displayname ${print(next.title)}`,
    ...before.map((holder) => !after.includes(holder) && `players reset ${holder} ${objective}`),
    ...next.lines.flatMap((line, row) => [
      before[row] !== after[row] && `players set ${after[row]} ${objective} ${TOP_SCORE - row}`,
      hasText && shown?.lines[row] !== line && `players display name ${after[row]} ${objective} ${print(line)}`,
    ]),
    // Something else may have taken the slot. If not, the game says nothing to operators.
    `objectives setdisplay sidebar ${objective}`,
  ].flatMap((command) => (command ? `scoreboard ${command}` : []));
}
