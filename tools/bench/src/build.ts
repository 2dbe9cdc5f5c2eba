import type { Figure } from './figure.ts';

export const benchBuild = (): Promise<Figure[]> => Promise.resolve([]);
