import { editTool } from '@lodewright/tools';

/**
 * A tool's input or result as audit records and steps keep it. Viewers read those, and may not read files, so a file's
 * text is kept only under /v1/changes.
 */
export function onRecord(tool: string | undefined, value: unknown): unknown {
  if (tool !== editTool.name || typeof value !== 'object' || value === null) return value;
  const kept = ['command', 'path', 'view_range', 'insert_line', 'change'];
  return Object.fromEntries(Object.entries(value).filter(([key]) => kept.includes(key)));
}
