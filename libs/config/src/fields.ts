import { z } from 'zod';

export const port = (): z.ZodNumber => z.number().int().min(1).max(65_535);
export const count = (max: number): z.ZodNumber => z.number().int().min(1).max(max);
export const text = (): z.ZodString => z.string().min(1).max(4_096);
export const names = (): z.ZodArray<z.ZodString> => z.array(z.string().min(1).max(200)).max(10_000);

export const release = (): z.ZodString =>
  z.string().regex(/^\d{1,2}\.\d{1,2}(\.\d{1,2})?$/, 'expected a release in quotes, such as "1.21.4"');
