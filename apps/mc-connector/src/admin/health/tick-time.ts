import { stripFormatting } from '@lodewright/minecraft';
import type { serverHealth, ToolOutput } from '@lodewright/tools';

export type TickTime = NonNullable<ToolOutput<typeof serverHealth>['tick']>;

const USUAL_TARGET_MS = 50;

/** The game formats these by the host's language, so the point may be a comma. */
function numberAfter(label: string, reply: string): number | undefined {
  const digits = new RegExp(`${label}(\\d+(?:[.,]\\d+)?)`).exec(reply)?.[1];
  return digits === undefined ? undefined : Number(digits.replace(',', '.'));
}

/** From `tick query`, which the game has from 1.20.3, or from Paper's `mspt`. */
export function parseTickTime(formatted: string): TickTime | undefined {
  const reply = stripFormatting(formatted);
  const averageMs =
    numberAfter('time per tick: ', reply) ?? numberAfter(String.raw`^Server tick times[^:]*:\D*`, reply);
  if (averageMs === undefined) return undefined;
  const targetMs = numberAfter('Target: ', reply) ?? USUAL_TARGET_MS;
  return { averageMs, targetMs, p95Ms: numberAfter('P95: ', reply), p99Ms: numberAfter('P99: ', reply) };
}
