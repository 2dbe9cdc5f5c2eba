import { type EditSummary, outside, type Step } from '@lodewright/contracts';
import { printPoint } from '@lodewright/minecraft';
import { findTool, isGameDimension } from '@lodewright/tools';

/** In characters. The newest turns spend them first. */
const ROOM = { words: 12_000, calls: 8_000, designs: 24_000 };
const LONGEST = { words: 3_000, oldWords: 200, value: 700 };
const EDITS_LISTED = 8;

/** An earlier run of a conversation, as its model saw it: with tags, and not the text behind them. */
export interface PastTurn {
  id: string;
  request: string;
  status: string;
  reply?: string;
  calls: Step[];
  /** Newest first. */
  edits: EditSummary[];
  designs: { id: string; isPlan: boolean; input: unknown }[];
}

const STATES = { ready: 'stands', undone: 'undone', expired: 'stands, too old to undo', not_saved: 'has no undo' };

const clipped = (text: string, length: number): string =>
  text.length <= length ? text : `${text.slice(0, length).replace(/[\ud800-\udbff]$/, '')}...`;

function editLine({ id, tool, status, undoState, undoes, regions: [region] }: EditSummary): string {
  const where =
    region &&
    ` from ${printPoint(region.from)} to ${printPoint(region.to)} in ${isGameDimension(region.dimension) ? region.dimension : outside(region.dimension)}`;
  return `Edit ${id}: ${undoes ? `undo of ${undoes}` : tool}${where ?? ''} (${status}, ${STATES[undoState]})`;
}

function callLine({ tool = '', input, result, error }: Step): string {
  const json = (value: unknown): string => clipped(JSON.stringify(value ?? {}), LONGEST.value);
  return `Called ${tool}${findTool(tool)?.takesDesign ? '' : ` ${json(input)}`} -> ${json(error ?? result)}`;
}

/**
 * What a model is told of the turns before its own, which are given newest first. Each keeps its request, its reply and
 * its edits. As a conversation grows, the oldest lose their calls, and their designs are left to `get_design`.
 */
export function briefOf(turns: PastTurn[]): string {
  const room = { ...ROOM };
  const fits = (kind: keyof typeof ROOM, text: string): boolean =>
    text.length <= room[kind] && (room[kind] -= text.length) >= 0;
  const words = (text: string): string => {
    const whole = clipped(text, LONGEST.words);
    return JSON.stringify(fits('words', whole) ? whole : clipped(text, LONGEST.oldWords));
  };
  /** A plan and its build have one design. */
  const shown = new Map<string, string>();
  const designLine = ({ id, isPlan, input }: PastTurn['designs'][number]): string => {
    const json = JSON.stringify(input);
    const same = shown.get(json);
    shown.set(json, same ?? id);
    const design = same ? `the same as ${same}` : fits('designs', json) ? json : 'get_design gives it';
    return `${isPlan ? 'Plan' : 'Design of edit'} ${id}: ${design}`;
  };
  const parts = turns.map(({ id, request, status, reply, calls, edits, designs }) => [
    `Run ${id}${status === 'done' ? '' : ` (${status})`}. They asked: ${words(request)}`,
    ...calls
      .map(callLine)
      .reverse()
      .filter((line) => fits('calls', line))
      .reverse(),
    ...edits.slice(0, EDITS_LISTED).map(editLine).reverse(),
    ...(edits.length > EDITS_LISTED ? ['It made more edits before those.'] : []),
    ...designs.slice(0, EDITS_LISTED).map(designLine).reverse(),
    ...(reply ? [`You replied: ${words(reply)}`] : []),
  ]);
  return ['Earlier in this conversation, oldest first:', ...parts.reverse().map((lines) => lines.join('\n'))].join(
    '\n\n',
  );
}
