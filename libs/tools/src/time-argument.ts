import { z } from 'zod';

const UNITS_MS: Record<string, number> = { s: 1_000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };
const isoTime = z.union([z.iso.datetime({ offset: true, local: true }), z.iso.date()]);

/** In epoch milliseconds, and never before 1970. NaN for anything but a time or an age. A time with no zone is in UTC. */
export function parseTime(text: string, now = Date.now()): number {
  const [, amount, unit = ''] = /^(\d{1,9}(?:\.\d{1,6})?) ?([smhdw])$/i.exec(text) ?? [];
  if (amount) return Math.max(0, Math.round(now - Number(amount) * (UNITS_MS[unit.toLowerCase()] ?? NaN)));
  if (!isoTime.safeParse(text).success) return NaN;
  return Math.max(0, Date.parse(/T[\d:.]+$/.test(text) ? `${text}Z` : text));
}

export const timeArgument = (): z.ZodString =>
  z
    .string()
    .trim()
    .max(40)
    .refine(
      (text) => !Number.isNaN(parseTime(text)),
      'expected an age such as "90m" or "2d", or a time such as "2026-03-01T18:00:00Z"',
    );
