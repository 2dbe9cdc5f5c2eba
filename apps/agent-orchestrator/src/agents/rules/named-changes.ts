// A rule's summary lists the changes that its code names. It may make no others, so the summary cannot be dodged.
import type { FailureData } from '@lodewright/contracts';
import { buildStructure, findTool } from '@lodewright/tools';

const isChange = (name: string): boolean => (findTool(name)?.effect ?? 'read') !== 'read';

/** A tool whose name is an everyday word, such as `fish`, counts only after `tools`. */
export function changesNamedIn(code: string): string[] {
  const named = [...new Set(code.match(/\b[a-z]+(?:_[a-z]+)*\b/g))]
    .filter(isChange)
    .filter((word) => word.includes('_') || new RegExp(`tools\\W+${word}\\b`).test(code));
  return /\bcanvas\b/.test(code) ? [...named, buildStructure.name] : named;
}

export function refusalOfUnnamed(tool: string, named: string[]): FailureData | undefined {
  if (!isChange(tool) || named.includes(tool)) return undefined;
  return {
    code: 'refused',
    message: `A rule makes only the changes that its code names. Write tools.${tool} in full.`,
  };
}
