import { outside, plainWording, type RunUndo } from '@lodewright/contracts';

const SHOWN = 5;

const plain = (text: string, length: number): string =>
  outside(plainWording(text.length > length ? `${text.slice(0, length)}...` : text));
const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

function listed(heading: string, total: number, lines: string[]): string[] {
  if (total === 0) return [];
  const more = total > SHOWN ? [`<gray>and ${total - SHOWN} more</gray>`] : [];
  return [`<yellow>${heading}</yellow>`, ...lines.slice(0, SHOWN).map((line) => `- ${plain(line, 220)}`), ...more];
}

/** MiniMessage for the operator who asked. `admin undo force` takes the newest run, which a button's need not be. */
export function undoReport(prompt: string, report: RunUndo, isByButton: boolean): string {
  const { undoneCount, skipped, skippedCount, irreversible, irreversibleCount, notes } = report;
  const canForce = skipped.some(({ code }) => code === 'conflict' || code === 'container_changed');
  const toForce = isByButton ? 'undo this run on the dashboard, and choose Force.' : 'type !admin undo force';
  return [
    `<green>Undid ${counted(undoneCount, 'edit')}</green> of "${plain(prompt, 60)}".`,
    ...listed(
      `${counted(skippedCount, 'edit')} could not be undone:`,
      skippedCount,
      skipped.map(({ message }) => message),
    ),
    ...(canForce ? [`To overwrite them all the same, ${toForce}`] : []),
    ...listed(
      'Not taken back:',
      irreversibleCount,
      irreversible.map(({ tool, what }) => (tool === 'run_console_command' ? what : `${tool} ${what}`)),
    ),
    ...notes.map((note) => `<gray>${plain(note, 220)}</gray>`),
  ].join('<newline>');
}
