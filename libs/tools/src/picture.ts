import type { ToolOutcome } from '@lodewright/contracts';
import type { z } from 'zod';
import { wording } from './text-kinds.ts';

/** The field `png` of a tool's output. Such a tool also needs `showsWorld`. */
export const picture = (): z.ZodOptional<z.ZodString> =>
  wording().optional().describe('In base64, over REST. MCP clients and models get it as an image.');

/** Takes the picture out of a result, for those who get it as an image or not at all. */
export function splitPicture(result: ToolOutcome['result']): { result: ToolOutcome['result']; png?: string } {
  if (typeof result?.png !== 'string') return { result };
  const { png, ...rest } = result;
  return { result: rest, png };
}
