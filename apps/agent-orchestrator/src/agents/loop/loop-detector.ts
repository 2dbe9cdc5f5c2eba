import type { ToolOutcome } from '@lodewright/contracts';
import { findTool } from '@lodewright/tools';
import { mapAllStrings } from '../../door/hidden-text/map-strings.ts';
import type { ToolRequest } from '../../models/conversation.ts';

export const MAX_REPEATS = 3;

const sortKeys = (_key: string, value: unknown): unknown =>
  typeof value === 'object' && value !== null && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/**
 * Notices a model that goes round in circles. Equal calls within one turn count once, since "summon five zombies" is
 * five equal calls. A change to the world that is new in this run starts the count again.
 */
export class LoopDetector {
  private readonly turnsByCall = new Map<string, Set<number>>();

  /** True when this call has now had this same outcome in three turns. */
  isStuck(turn: number, call: ToolRequest, outcome: ToolOutcome): boolean {
    // Each job has its own id and duration, however alike two are.
    const isJob = findTool(call.name)?.toolset === 'jobs' && call.name !== 'job_status' && outcome.result;
    const seen = isJob ? { ...outcome.result, id: null, seconds: null } : outcome;
    const key = JSON.stringify([call.name, mapAllStrings(call.input, (text) => text.trim()), seen], sortKeys);
    const turns = this.turnsByCall.get(key) ?? new Set();
    const changedWorld =
      (findTool(call.name)?.effect ?? 'read') !== 'read' && !outcome.error && outcome.result?.status !== 'failed';
    if (changedWorld && !this.turnsByCall.has(key)) for (const earlier of this.turnsByCall.values()) earlier.clear();
    this.turnsByCall.set(key, turns.add(turn));
    return turns.size >= MAX_REPEATS;
  }
}
