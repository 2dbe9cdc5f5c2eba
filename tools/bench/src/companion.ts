import type { Figure } from './figure.ts';

export const benchCompanion = (): Promise<Figure[]> => Promise.resolve([]);
