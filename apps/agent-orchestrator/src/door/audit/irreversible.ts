import type { RunUndo } from '@lodewright/contracts';
import { hasSideEffects, isBlockEdit, leavesTrace, parseOrRefuse } from '@lodewright/minecraft';
import {
  broadcastMessage,
  editTool,
  executeCode,
  findTool,
  restoreArea,
  runConsoleCommand,
  snapshotWorld,
  type ToolDefinition,
} from '@lodewright/tools';

const MAX_SHOWN = 200;
/** Beside the toolset `build`, those that leave nothing in the game that an undo would miss. */
const LEAVE_NOTHING: ToolDefinition[] = [executeCode, broadcastMessage, restoreArea, snapshotWorld];

/** What a call changed that no undo takes back. A script's own calls have their own records. */
export function irreversibleIn(
  name: string,
  input: unknown,
  rejected: boolean,
): RunUndo['irreversible'][number] | undefined {
  const tool = findTool(name);
  if (!tool || tool.effect === 'read' || tool.toolset === 'build' || LEAVE_NOTHING.includes(tool)) return undefined;
  const { command } = input as { command?: unknown };
  if (tool === editTool && command === 'view') return undefined;
  if (tool !== runConsoleCommand || typeof command !== 'string')
    return { tool: name, what: JSON.stringify(input).slice(0, MAX_SHOWN) };
  const links = parseOrRefuse(command);
  if (!Array.isArray(links)) return undefined;
  // The steps of an `execute` take effect even if the game rejects the command that they lead to.
  const remains =
    links.some(hasSideEffects) ||
    (!rejected && (isBlockEdit(links.at(-1)) ? command.endsWith(' destroy') : leavesTrace(links)));
  return remains ? { tool: name, what: command.slice(0, MAX_SHOWN) } : undefined;
}
